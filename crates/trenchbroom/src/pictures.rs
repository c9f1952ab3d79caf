//! A tiling picture of each texture, drawn by the game's own renderer.

use systemflare_arena::map::{Texture, TextureKind, UNITS_PER_AU};
use systemflare_arena::{Material, SrgbColor, SurfacePattern};
use systemflare_scene::{Color, Instance, Layer, MeshId, RenderError, Renderer, Scene, Size};
use systemflare_view::material_swatch;

/// In pixels. The editor shows a pixel to a map unit, so a pattern has its true size there.
const SIDE: u32 = 256;
const SWATCH: MeshId = MeshId(0);

pub(crate) fn png(texture: &Texture, renderer: &mut dyn Renderer) -> Result<Vec<u8>, RenderError> {
    let side = f64::from(SIDE) / UNITS_PER_AU;
    renderer.resize(Size { width: SIDE, height: SIDE });
    renderer.upload_mesh(SWATCH, &material_swatch(&material(texture), side));

    // The swatch fills the picture, in an even white light.
    let mut scene = Scene::default();
    scene.camera.fov = 90.0;
    scene.camera.position.fill(side as f32 / 2.0);
    scene.sky.sun_direction.y = 1.0;
    scene.sky.shade = Color::repeat(1.0);
    scene.sky.gradient[1] = scene.sky.shade;
    scene.instances.push(Instance::new(SWATCH, Layer::Shadowless, nalgebra::Matrix4::identity()));
    renderer.draw(&scene)?;

    let mut bytes = Vec::new();
    systemflare_clip::write_png(&renderer.read_back()?, &mut bytes).map_err(|error| RenderError(error.to_string()))?;
    Ok(bytes)
}

/// What the game never draws is striped, in the colour that mappers know it by.
fn material(texture: &Texture) -> Material {
    let striped = |color: [u8; 3]| Material {
        color: SrgbColor(color),
        glow: 0.0,
        pattern: SurfacePattern::Hazard,
        trim: Some(SrgbColor(color.map(|channel| channel / 4 * 3))),
        trim_glow: 0.0,
        anchor: false,
    };
    Material::of_texture(texture.name).unwrap_or_else(|| {
        striped(match texture.kind {
            TextureKind::Clip => [0xB0, 0x50, 0xB0],
            TextureKind::Trigger => [0xD8, 0x90, 0x30],
            TextureKind::Skip => [0xC0, 0xC0, 0x50],
            TextureKind::Sky => [0x88, 0xB8, 0xF0],
            TextureKind::Water => [0x30, 0x70, 0xB8],
            TextureKind::Surface | TextureKind::Lava => [0x80; 3],
        })
    })
}
