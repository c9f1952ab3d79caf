#!/usr/bin/env bash
# Makes icon.png, icon.ico and icon.icns from icon.svg. On Debian it needs librsvg2-bin, imagemagick and icnsutils.
set -euo pipefail
cd "$(dirname "$0")"
sizes=$(mktemp -d)
trap 'rm -r "$sizes"' EXIT

for size in 16 24 32 48 64 128 256 512; do
  rsvg-convert --width $size icon.svg --output "$sizes/$size.png"
  # Icons on macOS keep a wider margin.
  inner=$((size * 13 / 16))
  margin=$(((size - inner) / 2))
  rsvg-convert --width $inner --page-width $size --page-height $size --left $margin --top $margin icon.svg \
    --output "$sizes/mac-$size.png"
done

cp "$sizes/128.png" icon.png
convert "$sizes"/{16,24,32,48,64,256}.png icon.ico
png2icns icon.icns "$sizes"/mac-{16,32,128,256,512}.png
