//! Tells from its name whether a setting, a flag or a field holds a secret.

/// A name with a word that ends in one of these is a secret's, however plain the value looks.
const SECRET_WORDS: [&str; 8] =
    ["TOKEN", "SECRET", "PASS", "PASSWD", "PASSWORD", "PASSPHRASE", "AUTHORIZATION", "MNEMONIC"];
/// The same, but after a flag of such a name comes a path or a method as often as a secret.
const VAGUE_WORDS: [&str; 5] = ["KEY", "AUTH", "CREDENTIAL", "CREDENTIALS", "COOKIE"];
/// These count only as whole words, since `COMPAT` ends in one.
const ABBREVIATIONS: [&str; 8] = ["BEARER", "CREDS", "JWT", "PAT", "PIN", "PW", "PWD", "SIG"];
/// These count anywhere in a name, however its words are joined.
const PHRASES: [&str; 12] = [
    "APIKEY",
    "APISECRET",
    "APITOKEN",
    "ACCESSTOKEN",
    "AUTHTOKEN",
    "CLIENTSECRET",
    "DBPASSWORD",
    "PRIVATEKEY",
    "SECRETKEY",
    "SEEDPHRASE",
    "RECOVERYPHRASE",
    "WALLETSEED",
];
/// A name that ends in one of these is only about a secret, as `TOKEN_URL` is.
const ABOUT_WORDS: [&str; 8] = ["MODE", "TYPE", "FORMAT", "NAME", "URL", "PATH", "DIR", "FILE"];
/// With one of these, the tokens are a model's and the keys are a table's.
const NOT_SECRETS: [&str; 6] = ["MAX", "MIN", "NUM", "SORT", "PRIMARY", "FOREIGN"];

pub(crate) fn names_a_secret(name: &str) -> bool {
    let name = name.to_uppercase();
    let is_secret = |word: &str| {
        ABBREVIATIONS.contains(&word)
            || SECRET_WORDS.iter().chain(&VAGUE_WORDS).any(|secret| word.ends_with(secret))
    };
    let joined = String::from_iter(words(&name));
    let has_phrase = PHRASES.iter().any(|phrase| joined.contains(phrase))
        && !ABOUT_WORDS.iter().any(|about| joined.ends_with(about));
    // A shell keeps its folder in `PWD`.
    name != "PWD"
        && (has_phrase || words(&name).map(stem).any(is_secret))
        && words(&name).next_back().is_some_and(|last| !ABOUT_WORDS.contains(&last))
}

/// Whether `name` is the plural of a secret's name. It may also be that of a count.
pub(super) fn names_secrets(name: &str) -> bool {
    let name = name.to_uppercase();
    stem(&name).strip_suffix('S').is_some_and(names_a_secret)
        && !words(&name).any(|word| NOT_SECRETS.iter().any(|it| word.starts_with(it)))
}

/// Whether `name` has none of [`SECRET_WORDS`], so that its value may be a path or a method.
pub(super) fn is_vague(name: &str) -> bool {
    !words(&name.to_uppercase())
        .map(stem)
        .any(|it| SECRET_WORDS.iter().any(|end| it.ends_with(end)))
}

/// `PASSWORD2` and `PASSWORDVALUE` say no more than `PASSWORD`.
fn stem(word: &str) -> &str {
    let word = word.trim_end_matches(char::is_numeric);
    ["VALUE", "STRING"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word)
}

pub(super) fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(|character: char| !character.is_alphanumeric())
}
