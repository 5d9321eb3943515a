//! Tests of what the redactor hides, and of what it leaves.

use proptest::prelude::*;

use super::*;

#[test]
fn the_usual_shapes_are_hidden_whole() {
    let body = "EXAMPLE0example1EXAMPLE";
    for (shape, left) in [
        ("key sk-proj-@ refused", "key # refused"),
        ("sk-ant-api03-@_x-y", "#"),
        ("github_pat_11_@, gho_@ or xoxb-1-2-@", "#, # or #"),
        ("Authorization: Basic @==", "Authorization: Basic #"),
        ("sent Bearer @.", "sent Bearer #"),
        ("postgres://admin:@!&db/main", "postgres://admin:#&db/main"),
        (r#"{"api_key": "@", "user": "ann"}"#, r##"{"api_key": "#", "user": "ann"}"##),
        ("GET /?GITHUB_TOKEN=@;page=2", "GET /?GITHUB_TOKEN=#;page=2"),
        ("X-Api-Key: @", "X-Api-Key: #"),
        ("Cookie: theme=dark; session=@", "Cookie: #"),
        (r#""dbPassword": "two @""#, r##""dbPassword": "#""##),
        ("redis://u:a&@&host", "redis://u:#&host"),
        ("password: @ is wrong", "password: # is wrong"),
        ("Bearer abcdefghijklmnopqrstuvwx1234", "Bearer #"),
    ] {
        let (text, left) =
            (shape.replace('@', body).replace('&', "@"), left.replace('#', MASK).replace('&', "@"));
        assert_eq!(Redactor::default().redact(&text), left);
    }
}

#[test]
fn ordinary_words_are_left_alone() {
    let settings = [
        ("MODE", "production"),
        ("PORT", "54321"),
        ("REGION", "us-east-1"),
        ("MAX_TOKENS", "54321"),
        ("AUTH_MODE", "token"),
        ("USE_AUTH", "true"),
        ("KEY_FILE", "/etc/tls2/a.pem"),
    ];
    let redactor = hiding(&settings);
    let text = "task-list-of-the-whole-week: disk-full-on-every-volume, monkey=1, max_tokens=5, Basic authentication \
                    failed, token: expired, true in production on https://host:54321/a@b, see /etc/tls2/a.pem \
                    in us-east-1. Authorization: required. Basic rate-limiting applies.";
    assert_eq!(redactor.redact(text), text);
}

#[test]
fn configured_values_are_hidden_in_any_form() {
    let settings = [
        ("DB_PASSWORD", "a\"horse"),
        ("DATABASE_URL", "postgres://app:q7w8e9r0t1@db/x"),
        ("PASSPHRASE", "pä ss"),
        ("TENANT", "q7w8e9r0t1-extended"),
    ];
    let redactor = hiding(&settings);
    assert_eq!(
        redactor.redact(r#"a"horse "a\"horse" q7w8e9r0t1 q7w8e9r0t1-extended p\u00e4 ss"#),
        "# \"#\" # # #".replace('#', MASK)
    );
}

fn hiding(settings: &[(&str, &str)]) -> Redactor {
    Redactor::new(&Vec::from_iter(settings.iter().map(|it| (it.0.to_owned(), it.1.to_owned()))))
}

#[test]
fn a_configured_value_is_hidden_however_it_is_encoded() {
    let redactor = hiding(&[("DB_PASSWORD", "p@ss/w+rd é&\"😀")]);
    for encoded in [
        "p%40ss%2Fw%2Brd%20%C3%A9%26%22%F0%9F%98%80",
        "p%40ss%2fw%2brd+%c3%a9%26%22%f0%9f%98%80",
        "p@ss/w+rd%20%C3%A9&%22%F0%9F%98%80",
        "p%2540ss%252Fw%252Brd%2520%25C3%25A9%2526%2522%25F0%259F%2598%2580",
        r#"p@ss\/w\u002Brd \u00e9\u0026\"\ud83d\ude00"#,
        r#"p@ss/w+rd \\u00e9&\\\"\\ud83d\\ude00"#,
        r#"p@ss/w+rd \xc3\xa9&"\xf0\x9f\x98\x80"#,
        "p@ss/w+rd &#233;&amp;&quot;&#x1F600;",
    ] {
        assert_eq!(redactor.redact(&format!("a {encoded} b")), format!("a {MASK} b"), "{encoded}");
    }
    for user in ["a", "ab", "abc"] {
        let basic = STANDARD.encode(format!("{user}:p@ss/w+rd é&\"😀"));
        assert_eq!(redactor.redact(&format!("sent {basic}.")), format!("sent {MASK}."));
    }
}

#[test]
fn a_part_of_a_value_is_hidden_in_the_form_that_a_server_decodes_it_to() {
    for (name, value) in [
        ("DATABASE_URL", "postgres://app:open%20sesame@db/x"),
        ("Authorization", "Basic YXBwOm9wZW4gc2VzYW1l"),
        ("SECRET_FILE_TEXT", "first line\nopen sesame"),
    ] {
        assert_eq!(
            hiding(&[(name, value)]).redact("no open sesame"),
            format!("no {MASK}"),
            "{name}"
        );
    }
}

#[test]
fn a_value_is_hidden_when_it_is_encoded_as_latin_1() {
    let redactor = hiding(&[("DB_PASSWORD", "grüß dich")]);
    for encoded in ["gr%FC%DF%20dich", "gr%25fc%25df+dich", "gr%u00FC%DF dich", "Z3L83yBkaWNo"] {
        assert_eq!(redactor.redact(encoded), MASK, "{encoded}");
    }
}

#[test]
fn the_password_in_an_unknown_url_is_hidden_whatever_its_user_is() {
    for (start, password) in [("smtp://me@corp.example:", "a@b!"), ("postgres://u:", "1234/horse")]
    {
        let text = format!("{start}{password}@h/db");
        assert_eq!(Redactor::default().redact(&text), format!("{start}{MASK}@h/db"));
    }
}

#[test]
fn the_start_of_a_value_that_was_cut_short_is_hidden() {
    let redactor = hiding(&[("API_KEY", "correct/horse")]);
    assert_eq!(redactor.redact("a correct/ho… b"), format!("a {MASK}… b"));
    assert_eq!(redactor.redact("correct%2…, co…"), format!("{MASK}%2…, co…"));
}

#[test]
fn the_usual_shapes_are_hidden_when_they_are_encoded() {
    for (text, left) in [
        ("next=%2Fa%3Fq%3Dghp_EXAMPLE0example1%26b", "next=%2Fa%3Fq%3D#%26b"),
        ("pg%3a%2f%2fme%3ahunter%40db", "pg%3a%2f%2fme%3a#%40db"),
        ("Authorization%3A+Bearer+abc.def", "Authorization%3A+Bearer+#"),
        (r"pg:\/\/me:hunter@db\nghp_EXAMPLE0example1", r"pg:\/\/me:#@db\n#"),
    ] {
        assert_eq!(Redactor::default().redact(text), left.replace('#', MASK));
    }
}

proptest! {
    #[test]
    fn any_value_is_hidden_in_any_text(
        secret in r"[a%\\&é…2 +]{4,8}", before in r"[a%\\&é…2xu]{0,6}", after in r"[a%\\&é…2;]{0,6}",
    ) {
        prop_assume!(secret.trim().len() >= 4);
        let redacted = hiding(&[("KEY", &secret)]).redact(&[&*before, &secret, &after].concat()).into_owned();
        prop_assert!(!redacted.contains(secret.trim()), "{redacted}");
    }
}

#[test]
fn a_secret_in_a_long_json_string_is_hidden_wherever_it_lies_among_escapes() {
    let redactor = Redactor::new(&[("API_KEY".to_owned(), "zq8sékret991".to_owned())]);
    let escapes = r"\n\u00e9\ud83d\ude00世 ";
    for shift in [0, 10, 15, 20, 30] {
        let filler = " ".repeat(WINDOW_BYTES - shift);
        let with =
            |secret: &str| format!("[\"{escapes}{filler}{secret} {escapes}{secret}{filler}\"]");
        assert!(redactor.redact_json(&with(r"zq8s\u00e9kret991")) == with(MASK), "{shift}");
    }
}
