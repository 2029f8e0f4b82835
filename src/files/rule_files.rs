//! Finds the rule that a pattern or a user names.

use std::path::{Path, PathBuf};

use super::golly::{golly_rules, golly_user_rules};
use super::{TypedRule, read_text};
use crate::life::{Rule, RuleFile, RuleSource};

/// The rules that are part of Golly's program, and have no file.
const ONLY_IN_GOLLY: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];

/// Where to look for rule files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RuleFolders {
    /// Only the built-in rules will do, whatever is on this computer.
    None,
    /// These come before the usual ones: the pattern's own folder, and those that the user names.
    First(Vec<PathBuf>),
}

impl Default for RuleFolders {
    fn default() -> Self {
        Self::First(Vec::new())
    }
}

/// Where the user's own rule files belong.
fn user_folder() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("biosphere").join("rules"))
}

impl RuleFolders {
    /// With the folder of the file at `path` first.
    pub fn beside(&self, path: &Path) -> Self {
        let Self::First(folders) = self else { return Self::None };
        Self::First(path.parent().map(Path::to_owned).into_iter().chain(folders.clone()).collect())
    }

    /// Unlike a pattern, a user may also give the path of a rule file.
    pub fn typed(&self, text: &str) -> Result<TypedRule, String> {
        let path = Path::new(text.trim());
        if let (Some(folder), Some(name)) = (path.parent(), path.file_stem().and_then(|name| name.to_str()))
            && path.extension().is_some_and(|extension| extension == "rule")
            && !text.contains('\n')
        {
            let missing = || format!("{} is not a file with a @TABLE or a @TREE", path.display());
            return read(folder, name, RuleSource::Own)?.map(TypedRule::from).ok_or_else(missing);
        }
        TypedRule::read(text, &|name| self.find(name))
    }

    /// A rule that is spelled out or well known needs no file. A user's file comes before a built-in one, and that
    /// before Golly's.
    pub fn find(&self, name: &str) -> Result<Rule, String> {
        let (name, parsed) = (name.trim(), name.parse::<Rule>());
        let may_have_file =
            !parsed.as_ref().is_ok_and(|rule| rule.as_file().is_none()) && RuleFile::is_name(name);
        let (Self::First(first), true) = (self, may_have_file) else {
            return parsed.map_err(|error| error.to_string());
        };
        let own = first.iter().cloned().chain(user_folder()).chain(golly_user_rules());
        let standard = std::iter::once_with(|| golly_rules().filter(|_| parsed.is_err())).flatten();
        let folders = own
            .map(|folder| (folder, RuleSource::Own))
            .chain(standard.map(|folder| (folder, RuleSource::Standard)));
        for (folder, source) in folders {
            if let Some(rule) = read(&folder, name, source)? {
                return Ok(rule);
            }
        }
        parsed.map_err(|error| match name {
            _ if ONLY_IN_GOLLY.contains(&name) => {
                format!("the rule {name} is one of Golly's built-in von Neumann machines, which are not supported")
            }
            _ if name.ends_with("Investigator") => format!("the rule {name} is one of Golly's Investigator rules, which are not supported"),
            _ if Rule::is_notation(name) => error.to_string(),
            _ => {
                let folder = user_folder().map(|folder| format!(" or in {}", folder.display())).unwrap_or_default();
                format!("the rule {name} is not built in, and its file was not found; put {name}.rule beside the pattern{folder}")
            }
        })
    }
}

/// The text of a rule file, if there is one of this name.
fn text_of(path: &Path) -> Result<Option<String>, String> {
    let Some(length) = path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()) else {
        return Ok(None);
    };
    if length > RuleFile::MAX_BYTES as u64 {
        return Err(format!(
            "{} is larger than the limit of {} MiB",
            path.display(),
            RuleFile::MAX_BYTES >> 20
        ));
    }
    read_text(path).map(Some).map_err(|error| error.to_string())
}

/// A file that has only colors is passed over.
fn read(folder: &Path, name: &str, source: RuleSource) -> Result<Option<Rule>, String> {
    let path = folder.join(format!("{name}.rule"));
    let Some(mut text) = text_of(&path)?.filter(|text| RuleFile::has_transitions(text)) else {
        return Ok(None);
    };
    if let Some(other) = RuleFile::name_in(&text).filter(|other| !other.eq_ignore_ascii_case(name)) {
        return Err(format!("{} starts with @RULE {other}, where @RULE {name} would do", path.display()));
    }
    // Rules such as Worm-1 and Worm-2 may keep their names and colors in Worm-shared.
    if let Some((family, _)) = name.rsplit_once('-')
        && let Some(shared) = text_of(&folder.join(format!("{family}-shared.rule")))?
    {
        text = RuleFile::with_looks_of(&text, &shared);
    }
    RuleFile::parse(&text, source)
        .map(Some)
        .map_err(|fault| format!("{} has a mistake on {fault}", path.display()))
}
