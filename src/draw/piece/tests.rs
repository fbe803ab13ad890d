use kurbo::{Rect, Shape as _};

use super::face::FINEST;
use super::*;
use crate::base::Rng;
use crate::canvas::Item;
use crate::draw::testing::{EYES, Workshop, faults, seen, themes};
use crate::export::png::{self, Raster};
use crate::model::Scenario;
use crate::parts::Counter;
use crate::source::Sources;

/// Two sides whose colours have nearly one grey.
const SIDES: &str = r##"
system = "none"
units = "units.csv"
side = [{ id = "red", color = "#b5332e" }, { id = "blue", color = "#2b5c9e" }]
"##;

fn workshop(theme: &str, toml: &str, csv: &str, files: &[(&str, &str)]) -> Workshop {
    let toml = format!("{SIDES}{toml}");
    let files = [("scenario.toml", toml.as_str()), ("units.csv", csv)].into_iter().chain(files.iter().copied());
    Workshop::new(Scenario::try_from_sources(Sources::in_memory("test", files)).unwrap(), theme)
}

/// The front and back of each unit.
fn faces(shop: &Workshop) -> Vec<CounterFace> {
    let counters = shop.scenario.roster.units.iter().map(|unit| Counter::unit(&shop.scenario, unit));
    counters.flat_map(|counter| [counter.front, counter.back.unwrap()]).collect()
}

fn draw_all(shop: &Workshop, safe: Mm) -> Vec<Frame> {
    let context = shop.context();
    faces(shop).iter().map(|face| counter(&context, face, safe).frame).collect()
}

/// Each run of text, with the box round its ink and its size in points.
fn texts(frame: &Frame) -> Vec<(String, Rect, f64)> {
    let mut texts = Vec::new();
    frame.walk(&mut |item, parent, _| {
        if let Item::Text(place, run) = item {
            let (place, ink) = (parent * *place, run.outline().bounding_box());
            let [_, _, c, d, ..] = place.as_coeffs();
            texts.push((run.text.to_string(), place.transform_rect_bbox(ink), run.size.in_pt() * c.hypot(d)));
        }
    });
    texts
}

fn words(frame: &Frame) -> Vec<String> {
    texts(frame).into_iter().map(|(text, ..)| text).collect()
}

fn complaints(shop: &Workshop) -> Vec<Diagnostic> {
    let (Ok(all) | Err(all)) = shop.log.finish();
    all.iter().cloned().collect()
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

#[test]
fn long_names_fit_small_counters_at_home_and_at_a_press() {
    let csv = "side,name,type,strength,reduced,move,range,setup\n\
        red,Aizu Hayashi Bty,artillery,12,10,3,3,0204\nblue,Mimawarigumi,swordsmen,3,,4,,1909\nred,夏侯惇,cavalry,4,2,6,,\n";
    for theme in themes() {
        for (size, safe) in [("1/2in", 1.2), ("1/2in", 3.0), ("5/8in", 1.2), ("5/8in", 3.0), ("1in", 3.0)] {
            let shop = workshop(&theme, &format!("counters.size = '{size}'"), csv, &[]);
            for (frame, face) in draw_all(&shop, Mm(safe)).iter().zip(faces(&shop)) {
                let (case, room) =
                    (format!("{theme} {size} {safe}"), frame.size.to_rect().inflate(0.01 - safe, 0.01 - safe));
                assert!(letters(&words(frame).concat()).contains(&letters(&face.fields["name"])), "{case}");
                assert!(texts(frame).iter().all(|(_, ink, _)| room.contains_rect(*ink)), "{case}");
                assert_eq!(Vec::from_iter(faults(frame, 5.0)), [""; 0], "{case}");
            }
            assert_eq!(complaints(&shop), [], "{theme} {size} {safe}");
        }
    }
}

#[test]
fn any_name_on_any_colour_is_printed_whole_and_readable_or_else_reported() {
    let syllables = ["Ka", "mō", "shi", "W", "ller", " ", " ", "-", "2nd ", "Ég", "jy", "兗"];
    let (mut rng, mut fitted) = (Rng::new(7, &[]), 0);
    let shop = workshop("period", "", "name,type,strength,move\nA,infantry,4,4\n", &[]);
    let context = shop.context();
    for _ in 0..120 {
        let name: String = (0..=rng.below(26)).map(|_| syllables[rng.below(12) as usize]).chain(["x"]).collect();
        let color = Color::rgb(rng.below(256) as u8, rng.below(256) as u8, rng.below(256) as u8);
        let size = Mm(12.7 + f64::from(rng.below(8)));
        let face = CounterFace { size, color: Some(color), ..faces(&shop).remove(0) }.with("name", &name);
        let frame = counter(&context, &face, HOME_SAFE).frame;
        if complaints(&shop).is_empty() {
            fitted += 1;
            assert_eq!(letters(&words(&frame).concat()), letters(&name) + "44");
            assert_eq!(Vec::from_iter(faults(&frame, 5.0)), [""; 0], "{name} on {color}");
        }
    }
    assert!((80..120).contains(&fitted), "{fitted} names fitted");
}

#[test]
fn a_name_that_cannot_fit_is_an_error_at_its_row() {
    let csv = format!("id,name,strength\na,Short,1\nb,{},2\n", "Interminable ".repeat(9));
    let shop = workshop("period", "counters.size = '1/2in'", &csv, &[]);
    draw_all(&shop, HOME_SAFE);
    let [error] = &complaints(&shop)[..] else { panic!("one error") };
    assert_eq!((error.level(), error.file(), error.line()), (Level::Error, Some("units.csv"), Some(3)));
    assert!(error.message().contains("does not fit on unit `b`"), "{error}");
}

/// The luminance of a frame's pixels to one of the eyes.
fn lights(frame: &Frame, eye: &[[f64; 3]; 3]) -> Vec<f64> {
    let pixmap = tiny_skia::Pixmap::decode_png(&png::bytes(frame, Raster::at(80.0)).unwrap()).unwrap();
    let light = |[red, green, blue]: [f64; 3]| 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    pixmap.pixels().iter().map(|pixel| light(seen(Color::rgb(pixel.red(), pixel.green(), pixel.blue()), eye))).collect()
}

/// A frame's pixels as a monochrome printer has them.
fn greys(frame: &Frame) -> Vec<f64> {
    lights(frame, &EYES[0].1)
}

/// The share of two frames' pixels between which an eye sees this contrast.
fn differing(one: &Frame, other: &Frame, eye: &[[f64; 3]; 3], contrast: f64) -> f64 {
    let (one, other) = (lights(one, eye), lights(other, eye));
    let differs = |(a, b): &(&f64, &f64)| (a.max(**b) + 0.05) / (a.min(**b) + 0.05) >= contrast;
    one.iter().zip(&other).filter(differs).count() as f64 / one.len() as f64
}

#[test]
fn sides_of_one_grey_differ_by_light_and_dark_alone() {
    let csv = "side,name,type,strength,reduced,move\nred,Same,infantry,4,2,4\nblue,Same,infantry,4,2,4\n";
    for theme in themes() {
        for safe in [1.2, 3.0] {
            let frames = draw_all(&workshop(&theme, "", csv, &[]), Mm(safe));
            // Red against blue on each face, and front against back on each side.
            for (one, other, contrast) in [(0, 2, 3.0), (1, 3, 3.0), (0, 1, 1.3), (2, 3, 1.3)] {
                let share = differing(&frames[one], &frames[other], &EYES[0].1, contrast);
                assert!(share >= 0.05, "{theme} at {safe} mm: {share}");
            }
        }
    }
}

#[test]
fn the_sides_of_every_game_and_red_against_green_differ_to_every_eye() {
    let mut games = ["toba-fushimi", "guandu", "second-uji", "alder-ford@1", "alder-ford@1"].map(Scenario::sample);
    (games[4].sides[0].color, games[4].sides[1].color) = (Color::rgb(190, 50, 40), Color::rgb(60, 125, 40));
    for (scenario, theme) in games.iter().flat_map(|game| themes().into_iter().map(move |theme| (game, theme))) {
        let (shop, unit) = (Workshop::new(scenario.clone(), &theme), &scenario.roster.units[0]);
        // One unit in each side's colours, so that nothing else tells them apart.
        let [one, other] = [0, 1].map(|side| {
            let face = CounterFace::unit_for(scenario, unit, Look::Full, crate::model::SideId(side));
            counter(&shop.context(), &CounterFace { flag: None, ..face.with("setup", "") }, HOME_SAFE).frame
        });
        for (name, eye) in &EYES {
            let share = differing(&one, &other, eye, 3.0);
            assert!(share >= 0.1, "{} in {theme}, {name}: {share}", scenario.title);
        }
    }
}

#[test]
fn the_ink_saver_prints_no_colour_and_little_ink() {
    let ink = |theme: &str| {
        let frames = draw_all(&Workshop::new(Scenario::sample("alder-ford@1"), theme), HOME_SAFE);
        let mut coloured = false;
        for frame in &frames {
            frame.walk(&mut |item, _, _| {
                let Item::Shape(shape) = item else { return };
                let mut colors = shape.fill.into_iter().chain(shape.stroke.as_ref().map(|pen| pen.color));
                coloured |= colors.any(|color| color.rgb != [color.rgb[0]; 3]);
            });
        }
        // Toner covers a share of the paper that follows a grey's level, not its luminance.
        let cover: Vec<f64> = frames.iter().flat_map(greys).map(|grey| 1.0 - grey.powf(1.0 / 2.2)).collect();
        (cover.iter().sum::<f64>() / cover.len() as f64, coloured)
    };
    let (saver, period) = (ink("ink-saver"), ink("period"));
    assert!(!saver.1 && period.1);
    assert!(saver.0 < 1.0 / 3.0 && saver.0 < period.0, "{saver:?} against {period:?}");
}

#[test]
fn every_symbol_reads_cleanly_as_solid_vectors_with_no_line_too_fine() {
    let troops = "infantry cavalry artillery battery leader guard swordsmen spearmen archers horse-archers";
    for set in ["1868", "china", "samurai", "1800", "1941", "nato", "common", "crests"] {
        let shop = workshop("period", &format!("counters.symbols = '{set}'"), "name\nA\n", &[]);
        let files = shop.scenario.sources.template_names(&format!("symbols/{set}"));
        let is_troops = !["common", "crests"].contains(&set);
        let troops = if ["1800", "1941"].contains(&set) { "infantry cavalry artillery leader" } else { troops };
        assert!(!is_troops || troops.split(' ').all(|troop| files.contains(&format!("{troop}.svg"))), "{set}");
        let context = shop.context();
        for name in files.iter().map(|file| file.trim_end_matches(".svg")) {
            let (ink, under) = (shop.theme.counters.palette(None, None).role("paper"), Color::rgb(0, 0, 200));
            let mut inked = false;
            let face = CounterFace {
                layout: "symbol".to_owned(),
                color: Some(under),
                size: Mm(5.0),
                ..CounterFace::default()
            };
            counter(&context, &face.with("symbol", name), HOME_SAFE).frame.walk(&mut |item, place, _| match item {
                Item::Shape(shape) => {
                    for color in shape.fill.into_iter().chain(shape.stroke.as_ref().map(|pen| pen.color)) {
                        assert!(color == ink || color == under, "{set}/{name}");
                        inked |= color == ink;
                    }
                    let width = shape.stroke.as_ref().map_or(1.0, |pen| pen.width * place.determinant().abs().sqrt());
                    assert!(width >= FINEST - 1e-9, "{set}/{name}: {width}");
                }
                Item::Group(group) => assert_eq!(group.opacity, 1.0, "{set}/{name}"),
                Item::Symbol(..) => {}
                _ => panic!("{set}/{name} is not all shapes"),
            });
            assert!(inked, "{set}/{name}");
        }
        assert_eq!(complaints(&shop), []);
    }
}

#[test]
fn faces_show_what_the_unit_table_and_the_schedule_say() {
    let shop = Workshop::new(Scenario::sample("alder-ford@1"), "period");
    let (faces, frames) = (faces(&shop), draw_all(&shop, HOME_SAFE));
    let of = |id: &str| faces.iter().position(|face| face.fields["id"] == id).unwrap();
    assert_eq!(words(&frames[of("r1")]), ["Ashby", "帥", "0404", "4", "4"]);
    assert_eq!(words(&frames[of("r1") + 1]), ["Ashby", "帥", "2", "4"]);
    assert_eq!(words(&frames[of("r4")]), ["Dürer", "0204", "2", "3", "3"]);
    assert_eq!(words(&frames[of("r5")]), ["Elgin", "T2", "3", "4"]);
    assert_eq!(faces[of("b5")].flag, Some(Flag::Waiting));
    let (levy, gone) = (&faces[of("r6")], &faces[of("r6") + 1]);
    assert_eq!((levy.flag, levy.color), (Some(Flag::Wavering), Some(shop.scenario.sides[0].color)));
    assert_eq!((gone.flag, gone.color), (Some(Flag::Defected), Some(shop.scenario.sides[1].color)));
}

#[test]
fn a_nato_box_has_one_frame_and_its_formations_colour_and_is_centred_under_its_size() {
    let (corps, csv) =
        (Color::rgb(250, 220, 90), "side,name,type,strength,echelon,stripe\nred,A,armour,4,XX,#fadc5a\n");
    for theme in ["period", "classic"] {
        let shop = workshop(theme, "", csv, &[]);
        let (frame, mut filled, mut lines) = (draw_all(&shop, HOME_SAFE).swap_remove(0), Vec::new(), Vec::new());
        frame.walk(&mut |item, place, _| {
            let Item::Shape(shape) = item else { return };
            let area = place.transform_rect_bbox(shape.path.control_box());
            filled.extend(shape.fill.filter(|_| area.width() < 12.0).map(|fill| (fill, area)));
            lines.extend(shape.stroke.as_ref().map(|_| area));
        });
        let inside = filled.iter().find(|(fill, _)| *fill == corps).unwrap().1;
        let size = lines
            .iter()
            .filter(|line| line.y1 < inside.y0)
            .fold(None, |all: Option<Rect>, line| Some(all.map_or(*line, |all| all.union(*line))));
        assert!(
            [inside, size.unwrap()].iter().all(|area| (area.center().x - frame.size.width / 2.0).abs() < 0.05),
            "{theme}"
        );
        let ground = counter(&shop.context(), &faces(&shop)[0], HOME_SAFE).background;
        assert!(
            filled.iter().all(|&(fill, area)| [corps, ground].contains(&fill) || !area.contains(inside.center())),
            "{theme}"
        );
    }
}

#[test]
fn factors_stay_text_and_back_columns_change_the_back() {
    let csv = "name,strength,attack,defence,move,back_name,back_attack,color,shape\n\
        Panzer,4-6-5,,,,,,#336699,round\nGuards,,3,4,2,Cadre,1,,\n";
    let shop = workshop("period", "", csv, &[]);
    let printed: Vec<_> = draw_all(&shop, HOME_SAFE).iter().map(|frame| words(frame).join(" ")).collect();
    assert_eq!(printed, ["Panzer 4-6-5", "Panzer", "Guards 3-4-2", "Cadre 1-4-2"]);
    assert_eq!(
        (faces(&shop)[1].shape, faces(&shop)[1].color),
        (CounterShape::Round, Some(Color::rgb(0x33, 0x66, 0x99)))
    );
}

#[test]
fn factors_are_never_printed_twice() {
    let csv =
        "name,strength,attack,defence,move,reduced\nA,,6,4,5,3-2-5\nB,,6,4,5,3-2\nC,4-6-5,,,5,10-12\nD,1200,,,4,600\n";
    let printed: Vec<_> =
        draw_all(&workshop("period", "", csv, &[]), HOME_SAFE).iter().map(|frame| words(frame).join(" ")).collect();
    assert_eq!(printed, ["A 6-4-5", "A 3-2-5", "B 6-4-5", "B 3-2-5", "C 4-6-5", "C 10-12-5", "D 1200 4", "D 600 4"]);
}

#[test]
fn a_condition_compares_numbers_as_numbers() {
    let layout = "[item.big]\nwhen = 'guns > 3'\ntext = '{{ name }}'\nbox = [0, 0, 90, 90]";
    let csv = "name,guns\nA,1.5\nB,\nC,none\nD,3.50\nE,04\nF,12\n";
    let shop = workshop("period", "counters.layout = 'own'", csv, &[("templates/layouts/own.toml", layout)]);
    assert_eq!(draw_all(&shop, HOME_SAFE).iter().step_by(2).flat_map(words).collect::<String>(), "DEF");
}

#[test]
fn any_item_can_be_hidden_in_any_theme() {
    for (theme, item) in [("classic", "symbol"), ("classic", "name"), ("period", "name"), ("ink-saver", "symbol")] {
        let layout = format!("[item.{item}]\nhidden = true");
        let shop = workshop(theme, "", "name,strength\nA,4\n", &[("templates/layouts/unit.toml", &layout)]);
        assert_eq!(words(&draw_all(&shop, HOME_SAFE)[0]).contains(&"A".to_owned()), item != "name");
        assert_eq!(complaints(&shop), []);
    }
}

#[test]
fn a_club_changes_a_layout_with_any_column_conditions_and_its_own_art() {
    let layout = r##"
        [item.move]
        hidden = true
        [item.leader]
        when = "strength > 3"
        text = "{{ commander | upper }}"
        box = [40, 75, 60, 25]
        [item.arms]
        symbol = "art/arms.svg"
        box = [0, 30, 20, 20]
        recolor = { "#ff0000" = "{{ tint }}" }
    "##;
    let arms = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="#f00"/></svg>"##;
    let csv = "name,strength,move,commander,tint\nA,10,5,Lü <&>,#070809\nB,3,5,Holt,#040506\n";
    let shop = workshop("period", "", csv, &[("templates/layouts/unit.toml", layout), ("art/arms.svg", arms)]);
    let frames = draw_all(&shop, HOME_SAFE);
    assert_eq!(
        (words(&frames[0]).join(" "), words(&frames[2]).join(" ")),
        ("A 10 LÜ <&>".to_owned(), "B 3".to_owned())
    );
    let mut fills = Vec::new();
    frames[2].walk(&mut |item, _, _| fills.extend(if let Item::Shape(shape) = item { shape.fill } else { None }));
    assert_eq!(fills.last(), Some(&Color::rgb(4, 5, 6)));
    assert_eq!(complaints(&shop), []);
}

#[test]
fn faults_in_a_layout_are_reported_with_their_line_and_a_hint() {
    let cases = [
        ("text = '{{ name }}'\nbox = [0, 0, 90]", 3, "not a box", "[left, top, width, height]"),
        ("text = '{{ name }}'\nbox = [0, 0, 90, 90]\ncolor = 'papre'", 4, "not a colour", "`paper`"),
        ("text = '{{ name }}'\nbox = [0, 0, 90, 90]\nblod = true", 4, "unknown key", "`bold`"),
        ("text = '{{ name }}'\nbox = [0, 0, 90, 90]\nbelow = 'b'", 4, "unknown item", "`a`"),
        ("text = '{{ nmae }}'\nbox = [0, 0, 90, 90]", 1, "has no field `nmae`", "`name`"),
        ("box = [0, 0, 90, 90]", 1, "what it draws", "`text`"),
    ];
    for (item, line, message, hint) in cases {
        let layout = format!("[item.a]\n{item}");
        let shop =
            workshop("period", "counters.layout = 'own'", "name\nA\n", &[("templates/layouts/own.toml", &layout)]);
        draw_all(&shop, HOME_SAFE);
        let [fault] = &complaints(&shop)[..] else { panic!("one fault in {item}") };
        assert!(fault.message().contains(message) && fault.hint().unwrap().contains(hint), "{fault}");
        assert_eq!(fault.line(), Some(line), "{fault}");
    }
    let circle = [("templates/layouts/a.toml", "extends = 'b'"), ("templates/layouts/b.toml", "extends = 'a'")];
    let shop = workshop("period", "", "name,layout\nA,a\n", &circle);
    draw_all(&shop, HOME_SAFE);
    assert!(complaints(&shop)[0].message().contains("extends itself"));
}

#[test]
fn art_is_read_from_the_scenarios_folder_alone() {
    let linking = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="4" height="4"/>
        <image href="../../beside.png" width="9" height="9"/></svg>"#;
    let shop = workshop("period", "", "name,symbol\nA,art/a.svg\nB,../b.svg\nC,infantri\n", &[("art/a.svg", linking)]);
    draw_all(&shop, HOME_SAFE);
    let faults = complaints(&shop);
    let found: Vec<_> = faults.iter().map(|fault| (fault.line(), fault.level())).collect();
    assert_eq!(found, [(Some(2), Level::Warning), (Some(3), Level::Error), (Some(4), Level::Warning)]);
    assert!(faults[0].message().contains("`image`") && faults[2].hint().unwrap().contains("`infantry`"));
}

#[test]
fn a_card_shrinks_its_text_to_fit_and_reports_what_cannot() {
    let sentence = "Order **two** units, *then* draw. ";
    let rows = [1, 16, 58].map(|times| format!("Card,{}\n", crate::source::quoted(&sentence.repeat(times))));
    let deck = "[[deck]]\nid = 'a'\ncards = 'cards.csv'\nsize = 'mini'";
    let shop = workshop("period", deck, "name\nA\n", &[("cards.csv", &format!("name,text\n{}", rows.concat()))]);
    let (context, deck) = (shop.context(), &shop.scenario.decks[0]);
    let draw = |row: usize| card(&context, &deck.cards[row].0, Size::new(deck.size.0.0, deck.size.1.0)).frame;
    let (short, long) = (draw(0), draw(1));
    assert_eq!(letters(&words(&long)[1..].concat()), letters(&sentence.repeat(16)));
    assert!(texts(&long)[1].2 < texts(&short)[1].2);
    assert_eq!((faults(&long, 5.0).len(), complaints(&shop).len()), (0, 0));
    draw(2);
    assert_eq!(complaints(&shop).iter().map(Diagnostic::line).collect::<Vec<_>>(), [Some(4)]);
}

#[test]
fn a_card_has_its_stats_sections_and_as_many_boxes_as_it_says() {
    let shop = workshop("period", "", "name\nA\n", &[]);
    let draw = |ticks: &str| {
        let fields = [("title", "T"), ("sections", "2||*"), ("stats", "Move=6|Fire=5+"), ("ticks", ticks)];
        let fields = fields.map(|(field, text)| (field.to_owned(), text.to_owned())).into();
        let front = Card { layout: "card".to_owned(), fields, ..Card::default() };
        let (frame, mut shapes) = (card(&shop.context(), &front, Size::new(63.5, 88.9)).frame, 0);
        frame.walk(&mut |item, _, _| shapes += usize::from(matches!(item, Item::Shape(_))));
        (words(&frame), shapes)
    };
    assert_eq!(draw("16").0, ["T", "2", "Move", "6", "Fire", "5+"]);
    assert_eq!(draw("16").1 - draw("").1, 16);
    assert_eq!(complaints(&shop), []);
}

#[test]
fn a_face_that_loses_its_name_loses_the_band_behind_it() {
    let shop = Workshop::new(Scenario::sample("alder-ford@1"), "period");
    let (context, face) = (shop.context(), &faces(&shop)[0]);
    let band = |scale: f64| {
        super::drawn(&context, face, super::HOME_SAFE, scale, |drawn| {
            drawn.spots.iter().find(|(item, _)| *item == "band").unwrap().1.height()
        })
    };
    assert!(band(0.5) < band(1.0) / 2.0);
}

#[test]
fn figures_leave_out_small_text_and_keep_their_labels_apart() {
    let shop = Workshop::new(Scenario::sample("alder-ford@1"), "period");
    let (context, face) = (shop.context(), &faces(&shop)[0]);
    assert_eq!(words(&cut_counter(&context, face, 0.5)), ["4", "4"]);
    assert_eq!(words(&cut_counter(&context, face, 0.25)), ["4"]);
    let fields = ["name", "symbol", "badge", "setup", "strength", "move", "range"];
    let key = counter_key(&context, face, &fields.map(|field| (field.to_owned(), format!("Its {field}"))), 85.0);
    assert_eq!(words(&key).iter().filter(|text| text.starts_with("Its ")).count(), 6, "this unit has no range");
    assert_eq!(Vec::from_iter(faults(&key, 5.0)), [""; 0]);
}
