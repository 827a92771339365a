//! keymaze's own C# classes, and what ties an asset to its class.

/// The GUIDs of keymaze's scripts. Assets refer to them, so they never change.
pub(super) const LEVEL_SCRIPT: &str = "6b6d617a65a04c1e9d2f7c3b58e1a001";
pub(super) const PACK_SCRIPT: &str = "6b6d617a65a04c1e9d2f7c3b58e1a002";

pub(super) const PREAMBLE: &str =
    "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n";
/// Each script's file name, GUID and source.
pub(super) const SCRIPTS: [(&str, &str, &str); 2] = [
    ("KeymazeLevel.cs", LEVEL_SCRIPT, include_str!("KeymazeLevel.cs")),
    ("KeymazePack.cs", PACK_SCRIPT, include_str!("KeymazePack.cs")),
];

/// An asset of the class `script`, up to the class's own fields.
pub(super) fn asset_text(script: &str, name: &str) -> String {
    format!(
        "{PREAMBLE}  m_ObjectHideFlags: 0
  m_CorrespondingSourceObject: {{fileID: 0}}
  m_PrefabInstance: {{fileID: 0}}
  m_PrefabAsset: {{fileID: 0}}
  m_GameObject: {{fileID: 0}}
  m_Enabled: 1
  m_EditorHideFlags: 0
  m_Script: {{fileID: 11500000, guid: {script}, type: 3}}
  m_Name: {name}
  m_EditorClassIdentifier:
"
    )
}
