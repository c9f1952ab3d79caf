//! Pictures of names and chat in other scripts. They need the system's fonts.

use std::time::Duration;

use systemflare_arena::Arena;
use systemflare_core::{PlayerId, Seed, Tuning};
use systemflare_game::Viewport;
use systemflare_input::DeviceKind;
use systemflare_settings::Settings;
use systemflare_sim::{Level, Mode, World};
use systemflare_ui::{Canvas, ChatLog, Hud, HudEvents, NetOverlay, Overlay, TextField, TextInput};

use crate::{BenchResult, Gallery, STANDARD};

/// A name, and what its owner says.
const SPEAKERS: [(&str, &str); 12] = [
    ("Жанна", "Хорошая игра! Ещё один раунд?"),
    ("Νίκος", "Καλό παιχνίδι, πάμε άλλη μία;"),
    ("अर्जुन", "बहुत बढ़िया खेल! क्या हम फिर से खेलें?"),
    ("疾风", "打得好！再来一局吗？这次我们换一张地图，换一个模式，再加几个机器人吧。"),
    ("さくら", "ナイスゲーム！もう一回やりませんか？"),
    ("민준", "좋은 경기였어요! 한 판 더 할까요?"),
    ("ليلى أحمد", "لعبة رائعة! هل نلعب جولة أخرى (على Halo) بعد ١٥ دقيقة؟ سأكون في الفريق الأزرق هذه المرة"),
    ("דנה 2", "משחק מעולה! עוד סיבוב (על Helix) בעוד 15 דקות?"),
    ("عبد الرحمن بن عبد الله", "gg, thanks ليلى"),
    ("สมชาย", "เล่นดีมาก อีกรอบไหม"),
    ("கவின்", "நல்ல ஆட்டம் ☺ 🚀"),
    ("Zoë", "ż̸̧̢̛̗̘̙̜̝̞̟̠̣̤̥̦́̂̃̄̅̆̇̈̉̊̋̌ so Ж́̂̃̄̅̆̇̈̉̊̋̌́̂̃̄̅̆̇̈̉̊̋̌ tall"),
];

pub(crate) fn render(gallery: &Gallery) -> BenchResult {
    let pictures = [
        ("scripts-names", &SPEAKERS[..0], "", ""),
        ("scripts-chat", &SPEAKERS[..6], "こんにちは、", "せかい"),
        ("scripts-chat-right-to-left", &SPEAKERS[6..], "שלום לכולם", ""),
    ];
    for (name, speakers, typed, composing) in pictures.into_iter().filter(|(name, ..)| gallery.wants(name)) {
        let mut world = World::new(Level::new(Arena::default(), Tuning::default()), Mode::Deathmatch, Seed(1));
        for (name, _) in SPEAKERS {
            let id = world.spawn_player();
            world.set_name(id, Some(name));
        }
        let (mut chat, settings, events) = (ChatLog::default(), Settings::default(), HudEvents::default());
        for (name, text) in speakers {
            chat.push(Some((*name).to_owned()), (*text).to_owned());
        }
        if let Some((name, _)) = speakers.first() {
            chat.push(None, format!("{name} left"));
        }
        let mut input = TextInput::new(TextField::Chat, typed, 160, DeviceKind::default());
        input.set_composition(composing);

        let mut renderer = gallery.open_renderer(STANDARD)?;
        let mut viewport = Viewport::new(&world, PlayerId(0), settings.comfort, &mut renderer);
        let mut scene = viewport.build_scene(&world, STANDARD, &mut renderer);
        let hud = Hud { show_scores: speakers.is_empty(), ..Hud::new(&world, PlayerId(0), &scene, &events, &settings) };
        let overlay = Overlay {
            hud: Some(hud),
            net: Some(NetOverlay { chat: &chat, samples: Vec::new(), since_snapshot: Duration::ZERO }),
            text_input: Some(&input).filter(|_| !typed.is_empty()),
            ..Overlay::new(&settings)
        };
        let interface = Canvas::waiting_for_fonts().draw(&overlay, STANDARD, &mut renderer);
        scene.interface = interface;
        gallery.add(name, &scene, &mut renderer)?;
    }
    Ok(())
}
