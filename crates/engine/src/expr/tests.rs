//! The parser against trees that know their own value.

use super::*;
use crate::rng::Rng;

const fn variable(name: &'static str, kind: Kind, effort: u8) -> Variable<'static> {
    let choices: &[&str] = if matches!(kind, Kind::Text) { &["easy", "hard"] } else { &[] };
    Variable { name, kind, choices, effort }
}

const VARIABLES: [Variable; 5] = [
    variable("steps", Kind::Number, 2),
    variable("keys", Kind::Number, 0),
    variable("blank", Kind::Number, 1),
    variable("tier", Kind::Text, 3),
    variable("solvable", Kind::Truth, 1),
];

struct Sample;

impl Row for Sample {
    fn value(&self, variable: usize) -> Value<'_> {
        let text = Value::Text("hard".into());
        let truth = Value::Truth(true);
        [Value::Number(40.0), Value::Number(3.0), Value::Empty, text, truth][variable].clone()
    }
}

/// Random text with its value, and how tightly its outermost operator binds.
type Written<T> = (String, T, u8);

/// Brackets go only where they are needed, so that precedence is put to the test.
fn operand<T>((text, value, binds): Written<T>, at_least: u8) -> (String, T) {
    (if binds < at_least { format!("({text})") } else { text }, value)
}

fn number(rng: &mut Rng, depth: usize) -> Written<Option<f64>> {
    let leaves = [
        ("steps", Some(40.0)),
        ("KEYS", Some(3.0)),
        ("blank", None),
        ("0", Some(0.0)),
        ("2.5", Some(2.5)),
    ];
    if depth == 0 || rng.chance(1, 4) {
        let (text, value) = rng.pick(&leaves).unwrap();
        return (text.into(), value, 9);
    }
    let (sign, binds) = rng
        .pick(&[("+", 5), ("-", 5), ("*", 6), ("/", 6), ("neg", 8), ("max", 9), ("abs", 9)])
        .unwrap();
    let (left, a) = operand(number(rng, depth - 1), binds);
    let (right, b) = operand(number(rng, depth - 1), binds + 1);
    let both = a.zip(b);
    match sign {
        "neg" => (format!("-{left}"), a.map(|a| -a), binds),
        "abs" => (format!("abs({left})"), a.map(f64::abs), binds),
        "max" => (format!("max({left}, {right})"), both.map(|(a, b)| a.max(b)), binds),
        "+" => (format!("{left}+{right}"), both.map(|(a, b)| a + b), binds),
        "-" => (format!("{left} - {right}"), both.map(|(a, b)| a - b), binds),
        "*" => (format!("{left}*{right}"), both.map(|(a, b)| a * b), binds),
        _ => {
            (format!("{left}/{right}"), both.filter(|&(_, b)| b != 0.0).map(|(a, b)| a / b), binds)
        }
    }
}

fn truth(rng: &mut Rng, depth: usize) -> Written<bool> {
    if depth == 0 {
        let ((left, a, _), (right, b, _)) = (number(rng, 3), number(rng, 2));
        let test = |holds: fn(f64, f64) -> bool| a.zip(b).is_some_and(|(a, b)| holds(a, b));
        let (text, value) = match rng.below(8) {
            0 => (format!("{left} < {right}"), test(|a, b| a < b)),
            1 => (format!("{left}>={right}"), test(|a, b| a >= b)),
            2 => (format!("{left} = {right}"), test(|a, b| a == b)),
            3 => (format!("{left} != {right}"), test(|a, b| a != b)),
            4 => (format!("{left} in 0..{right}"), test(|a, b| 0.0 <= a && a <= b)),
            5 => ("tier == 'easy'".into(), false),
            6 => ("\"hard\" == tier".into(), true),
            _ => ("solvable".into(), true),
        };
        return (text, value, 4);
    }
    let (sign, binds) =
        rng.pick(&[("or", 1), ("||", 1), ("AND", 2), ("&&", 2), ("not", 3), ("!", 3)]).unwrap();
    let shallower = rng.below(depth);
    let (left, a) = operand(truth(rng, depth - 1), binds);
    let (right, b) = operand(truth(rng, shallower), binds);
    match binds {
        1 => (format!("{left} {sign} {right}"), a || b, binds),
        2 => (format!("{left} {sign} {right}"), a && b, binds),
        _ => (format!("{sign} {left}"), !a, binds),
    }
}

#[test]
fn random_expressions_come_to_their_own_values() {
    for index in 0..3_000 {
        let rng = &mut Rng::new(1, index);
        let (text, value, _) = number(rng, 4);
        assert_eq!(Formula::parse(&text, &VARIABLES).unwrap().eval(&Sample), value, "{text}");
        let (text, value, _) = truth(rng, 3);
        assert_eq!(Condition::parse(&text, &VARIABLES).unwrap().holds(&Sample), value, "{text}");
    }
}

#[test]
fn mangled_expressions_parse_or_get_a_caret() {
    let noise: Vec<char> = "()\"'“.=<!&|-,é世\n\u{1b} 9".chars().collect();
    for index in 0..10_000 {
        let rng = &mut Rng::new(2, index);
        let mut text: Vec<char> = truth(rng, 2).0.chars().collect();
        for _ in 0..rng.between(1, 3) {
            let at = rng.below(text.len());
            text.splice(at..text.len().min(at + rng.below(4)), rng.pick(&noise));
        }
        match Condition::parse(&String::from_iter(text), &VARIABLES) {
            Ok(c) => assert_eq!(c.holds(&Sample), c.admits(&Sample, &mut Rejections::default())),
            Err(error) => assert!(error.to_string().ends_with('^'), "{error}"),
        }
    }
}

fn mistake(text: &str) -> String {
    Condition::parse(text, &VARIABLES).unwrap_err().to_string()
}

#[test]
fn mistakes_are_pointed_at() {
    assert_eq!(
        mistake("keys > 1 and stpes > 4"),
        "there is no column `stpes`; did you mean `steps`?\n  keys > 1 and stpes > 4\n               ^^^^^"
    );
    assert!(mistake("tier == \"hrad\"").contains("did you mean `hard`?"));
    assert!(mistake("tier == hard").contains("write \"hard\" in quotes"));
    assert!(mistake("steps").contains("compare it"));
    assert!(mistake("1 < steps < 9").contains("do not chain"));
    assert!(mistake("tier > \"easy\"").contains("only numbers have an order"));
}

#[test]
fn depth_has_a_limit_and_length_has_none() {
    let nested = |depth| format!("{}solvable{}", "(".repeat(depth), ")".repeat(depth));
    assert!(Condition::parse(&nested(64), &VARIABLES).is_ok());
    for deep in [nested(65), "!".repeat(100_000), "-".repeat(100_000), "abs(".repeat(100_000)] {
        assert!(mistake(&deep).contains("limit of 64"));
    }
    let long = Formula::parse(&vec!["1"; 100_000].join("+"), &VARIABLES).unwrap();
    assert_eq!(long.eval(&Sample), Some(100_000.0));
}

#[test]
fn cheap_parts_run_first_and_keep_account() {
    let condition = Condition::parse("steps > 50 and keys == 3", &VARIABLES).unwrap();
    let mut rejections = Rejections::default();
    assert!(!condition.admits(&Sample, &mut rejections));
    assert_eq!(
        condition.explain(&rejections),
        [
            "`keys == 3` rejected 0 of 1; it saw 3 to 3",
            "`steps > 50` rejected 1 of 1; it saw 40 to 40"
        ]
    );
}
