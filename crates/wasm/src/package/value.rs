//! Plain JavaScript values.

use engine::grid::Pos;
use engine::level::Tile;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Object;

    #[wasm_bindgen(constructor)]
    fn new() -> Object;

    #[wasm_bindgen(method, structural, indexing_setter)]
    fn set(this: &Object, name: &str, value: &JsValue);
}

pub fn object(members: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in members {
        object.set(name, value);
    }
    object.into()
}

pub fn array(items: impl IntoIterator<Item = JsValue>) -> JsValue {
    Vec::from_iter(items).into()
}

pub fn or_null(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::NULL, Into::into)
}

/// A `u64` as it stands would be a BigInt.
pub fn number(whole: u64) -> JsValue {
    (whole as f64).into()
}

pub fn square(pos: Pos) -> JsValue {
    object(&[("x", pos.x.into()), ("y", pos.y.into())])
}

pub fn code(tile: Tile) -> JsValue {
    (tile as u8).into()
}
