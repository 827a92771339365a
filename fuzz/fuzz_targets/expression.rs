//! Any expression is evaluated, or refused with a message.

#![no_main]

use keymaze_engine::expr::{Condition, Formula, Kind, Rejections, Value, Variable};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let column = |name, kind, choices| Variable { name, kind, choices, effort: 0 };
    let columns = [
        column("steps", Kind::Number, &[][..]),
        column("cost", Kind::Number, &[]),
        column("solvable", Kind::Truth, &[]),
        column("tier", Kind::Text, &["easy", "hard"]),
    ];
    let row =
        vec![Value::Number(40.0), Value::Empty, Value::Truth(true), Value::Text("hard".into())];
    match Condition::parse(text, &columns) {
        Ok(condition) => {
            let mut rejections = Rejections::default();
            assert_eq!(condition.admits(&row, &mut rejections), condition.holds(&row));
            condition.explain(&rejections);
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    if let Ok(formula) = Formula::parse(text, &columns) {
        assert!(formula.eval(&row).is_none_or(|number| !number.is_nan()));
    }
});
