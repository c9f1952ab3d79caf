//! Split-screen: through a renderer that knows nothing of it, and what wgpu's views share.

use systemflare_scene::{Area, Compositor, Graphics, RenderError, Scene, Size, Target, TextureId};

use super::*;

/// It has only the methods that have no default, and draws only a scene's first view, over the whole picture.
struct OneViewRenderer(SoftwareRenderer);

impl Renderer for OneViewRenderer {
    fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        SoftwareRenderer::open(target, size, graphics).map(Self)
    }
    fn configure(&mut self, graphics: Graphics) {
        self.0.configure(graphics);
    }
    fn quality(&self) -> Quality {
        self.0.quality()
    }
    fn resize(&mut self, size: Size) {
        self.0.resize(size);
    }
    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        self.0.upload_mesh(id, mesh);
    }
    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.0.upload_texture(id, image);
    }
    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        let mut known = scene.clone();
        (known.area, known.other_views) = Default::default();
        self.0.draw(&known)
    }
    fn read_back(&mut self) -> Result<Image, RenderError> {
        self.0.read_back()
    }
}

fn open(size: Size, graphics: Graphics) -> Result<Box<dyn Renderer>, RenderError> {
    Ok(Box::new(OneViewRenderer::open(Target::Offscreen, size, graphics)?))
}

/// The floor above, and a view of nothing but the lamp's mesh below.
fn halves() -> Scene {
    let floor = SceneFixture::<SoftwareRenderer>::new(Quality::Low).scene;
    let [mut upper, mut lower] = [0, 60].map(|top| {
        let mut view = floor.clone();
        view.area = Some(Area { left: 0, top, size: Size { width: 160, height: 60 } });
        view
    });
    lower.instances.push(block(LAMP, Layer::Shadowless, [0.0, 1.0, 0.0], [90.0, 0.1, 90.0]));
    upper.other_views.push(lower);
    upper
}

#[test]
fn a_renderer_that_draws_one_view_conforms() {
    conformance::check::<OneViewRenderer>();
}

#[test]
fn meshes_reach_every_view_whether_they_come_before_the_screen_is_split_or_after() {
    let (low, scene) = (Quality::Low.into(), halves());
    let mut renderer = Compositor::wrap(open(SIZE, low).unwrap(), SIZE, low, open);
    for channel in 0..3 {
        renderer.upload_mesh(LAMP, &cube(std::array::from_fn(|index| if index == channel { 255 } else { 0 })));
        renderer.draw(&scene).unwrap();
        let pixel = renderer.read_back().unwrap().pixels[90 * 160 + 80];
        assert_eq!((0..3).max_by_key(|&index| pixel[index]), Some(channel), "{pixel:?}");
    }
}

#[test]
fn a_renderer_that_cannot_draw_offscreen_shows_the_first_view_and_is_asked_only_once() {
    let (low, attempts) = (Quality::Low.into(), std::cell::Cell::new(0));
    let mut renderer = Compositor::wrap(open(SIZE, low).unwrap(), SIZE, low, |_, _| {
        attempts.set(attempts.get() + 1);
        Err(RenderError("it needs a window".to_owned()))
    });
    renderer.upload_mesh(GREY, &cube([190, 190, 190, 0]));
    let wanted = SceneFixture::<SoftwareRenderer>::new(Quality::Low).render(|_| ());
    for _ in 0..2 {
        renderer.draw(&halves()).unwrap();
        assert!(renderer.read_back().unwrap() == wanted);
    }
    assert_eq!(attempts.get(), 1);
}

#[test]
fn views_far_apart_on_a_wide_terrain_share_one_shadow_map_that_is_not_drawn_again() {
    let mut fixture = WgpuFixture::new(Quality::Low);
    fixture.scene.instances = vec![block(GREY, Layer::Terrain, [0.0, -0.5, 0.0], [100.0, 1.0, 1400.0])];
    let places = [-400.0, 400.0];
    // The sun is toward +X, so each wall shades the floor under a camera.
    fixture.scene.instances.extend(places.map(|z| block(GREY, Layer::Terrain, [12.0, 4.0, z], [2.0, 8.0, 40.0])));
    let [mut scene, lower] = [(0, places[0]), (60, places[1])].map(|(top, z)| {
        let mut view = fixture.scene.clone();
        (view.area, view.camera.position.z) = (Some(Area { left: 0, top, size: Size { width: 160, height: 60 } }), z);
        view
    });
    scene.other_views.push(lower);
    fixture.scene = scene;
    let image = fixture.render(|_| ());
    for row in [30, 90] {
        let [lit, shaded] = [10, 90].map(|column| brightness(image.pixels[row * 160 + column]));
        assert!(lit > shaded + 15.0, "{lit} and {shaded} in row {row}");
    }
    let first = fixture.renderer.draw_calls();
    fixture.render(|_| ());
    assert_eq!(first - fixture.renderer.draw_calls(), 2, "the shadow map and the sky are kept");
}
