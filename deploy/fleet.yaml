# An Agones fleet of dedicated servers. docs/fleets.md says how to make the image and the secret.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: systemflare
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: default
          portPolicy: Dynamic
          containerPort: 27650
          protocol: UDP
      # The server reports its health twice a second, for as long as it ticks.
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          securityContext:
            fsGroup: 10001
          containers:
            - name: server
              image: example.com/systemflare-server:latest
              args: ["--agones", "--no-announce", "--bots", "6"]
              resources:
                requests:
                  cpu: 250m
                  memory: 128Mi
                limits:
                  memory: 1Gi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: ["ALL"]
              volumeMounts:
                - name: data
                  mountPath: /data
                # Servers take over each other's ports. With a key each, returning players would be warned of impostors.
                - name: key
                  mountPath: /data/server-key.toml
                  subPath: server-key.toml
                  readOnly: true
          volumes:
            - name: data
              emptyDir: {}
            - name: key
              secret:
                secretName: systemflare-key
