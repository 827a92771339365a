//! The C# scripts that go with an export. Users' projects hold them and stored packs are checked
//! against them, so none of them ever changes: what is new goes in a new script.

use crate::format::ExportVersion;

#[derive(Clone, Copy)]
pub(super) struct Script {
    pub name: &'static str,
    pub guid: &'static str,
    pub source: &'static str,
}

/// The script in the file `name`, whose GUID ends in these three `digits`.
macro_rules! script {
    ($name:literal, $digits:literal) => {
        Script {
            name: $name,
            guid: concat!("6b6d617a65a04c1e9d2f7c3b58e1a", $digits),
            source: include_str!($name),
        }
    };
}

pub(super) const LEVEL: Script = script!("KeymazeLevel.cs", "001");
pub(super) const PACK: Script = script!("KeymazePack.cs", "002");
/// In version 1, only an export with mechanics has it.
pub(super) const MECHANICS_LEVEL: Script = script!("KeymazeMechanicsLevel.cs", "003");
pub(super) const CAMPAIGN: Script = script!("KeymazeCampaign.cs", "004");

const SINCE_VERSION_2: &[Script] = &[
    MECHANICS_LEVEL,
    CAMPAIGN,
    script!("KeymazeFields.cs", "005"),
    script!("KeymazeNative.cs", "006"),
    script!("KeymazeEngine.cs", "007"),
    script!("KeymazeAssets.cs", "008"),
    script!("KeymazePlayer.cs", "009"),
];

pub(super) fn of_every_export(version: ExportVersion) -> impl Iterator<Item = Script> {
    let added = if version >= ExportVersion::Two { SINCE_VERSION_2 } else { &[] };
    [LEVEL, PACK].into_iter().chain(added.iter().copied())
}
