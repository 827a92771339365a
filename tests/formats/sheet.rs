//! CSV grids as spreadsheets save them.

use crate::{read, refused, warning};

#[test]
fn sheets_read_alike_however_they_are_saved() {
    for sheet in [
        "S,,#\n12,K,D\n",
        "S;;#\r\n12;K;D\r\n",
        "\u{feff}sep=;\nS;;#\n12,0;K;D",
        "\"S\",\"\",\"#\"\n\"12\",\"k\",\"d\"\n\n",
        "S , . , #\n\n12.0, K, D\n",
        "S,.,#,\n12,K,D,\n,,,\n",
        "start,floor,Wall\n12,K,D\n",
    ] {
        assert_eq!(read(sheet), "costs: 0,1=12\nS.#\n.KD\n", "{sheet:?}");
    }
}

#[test]
fn rows_above_the_grid_are_its_title_and_fields() {
    let sheet = "The Crypt,,\nclosed-door,passable,\n\"costs: 0,0=4\",,\nS,,D\n";
    assert_eq!(read(sheet), "name: The Crypt\nclosed-door: passable\ncosts: 0,0=4\nS.D\n");
    refused("closed-door = passable,,\nS,,D", "1:1", "`closed-door: passable`");
}

#[test]
fn empty_cells_at_the_edge_are_floor_unless_they_cannot_be() {
    assert_eq!(read(",,\nS,#,D\n"), "...\nS#D\n");
    assert_eq!(read(",,,,\n,#,#,#,#\n,#,S,D,#\n,#,#,#,#\n"), "####\n#SD#\n####\n");
    assert!(warning("S,#,D,\n").contains("are read as floor"));
    assert!(warning(",,\nS,.,D\n").contains("taken for a margin"));
}

#[test]
fn ambiguous_sheets_name_the_cause() {
    refused("1,1,1\n1,0,1\nS,0,D", "2:2", "the legend `1=?,0=?`");
    refused("S,,D\n,x,\n", "2:2", "`x` is not a tile");
    refused("S,,D\n.,2.5,.\n.,.,.", "2:2", "whole number");
    refused("S,,D\n#,#\n", "2:3", "has 2 tiles");
    refused("S,,#\n\n#,,D\n", "2:1", "blank line");
    assert!(warning("S,1,\n,,D").contains("the legend `1=wall`"));
    assert!(warning("1,2,3\nS,,D").contains("numbers the columns"));
}
