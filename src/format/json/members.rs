//! Changing some members of an object's text, and leaving the rest to the letter.

use engine::level::text::normalized;

use super::value::Object;

/// An object as it is written.
pub(in crate::format) struct Members {
    members: Vec<Member>,
    /// The white space before the closing brace.
    end: String,
}

struct Member {
    key: String,
    /// The key as it is written, with the white space round it and its colon.
    lead: String,
    value: String,
}

impl Members {
    /// `None` unless `text` is an object.
    pub fn of(text: &str) -> Option<Self> {
        let (text, mut members) = (text.trim(), Vec::new());
        let mut done = 1;
        for (key, value) in serde_json::from_str::<Object>(text).ok()?.0 {
            let start = value.get().as_ptr().addr() - text.as_ptr().addr();
            let between = &text[done..start];
            let lead = between.trim_start().strip_prefix(',').unwrap_or(between).to_owned();
            members.push(Member { key: normalized(&key), lead, value: value.get().to_owned() });
            done = start + value.get().len();
        }
        Some(Self { members, end: text[done..text.len() - 1].to_owned() })
    }

    /// The text of a member's value.
    pub fn get(&self, key: &str) -> Option<&str> {
        let key = normalized(key);
        self.members.iter().find(|member| member.key == key).map(|member| member.value.as_str())
    }

    /// Gives a member the JSON `value`, or with none takes it out. A new one goes last.
    pub fn set(&mut self, key: &str, value: Option<&str>) {
        let place = self.members.iter().position(|member| member.key == normalized(key));
        match (place, value) {
            (Some(place), Some(value)) => self.members[place].value = value.to_owned(),
            (Some(place), None) => drop(self.members.remove(place)),
            (None, Some(value)) => {
                let lead = format!("{}\"{key}\": ", self.indent());
                self.members.push(Member { key: normalized(key), lead, value: value.to_owned() });
            }
            (None, None) => {}
        }
    }

    /// The white space before a member, with its line break if it has one.
    pub fn indent(&self) -> &str {
        let lead = self.members.last().map_or("", |member| &member.lead);
        &lead[..lead.len() - lead.trim_start().len()]
    }

    /// The object's text.
    pub fn text(&self) -> String {
        let members = self.members.iter().map(|member| [&*member.lead, &member.value].concat());
        format!("{{{}{}}}", Vec::from_iter(members).join(","), self.end)
    }
}
