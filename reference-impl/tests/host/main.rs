//! The host as a library and as a command, against scripted fake servers. What any host should do
//! is in the scenarios; these tests hold what is particular to this one.
#![allow(clippy::unwrap_used)]

mod agent;
mod fixture;
mod gateway;
mod library;

use std::process::ExitCode;
use std::time::Duration;

use libtest_mimic::{Arguments, Trial};

macro_rules! trials {
    ($($module:ident :: $test:ident),* $(,)?) => {
        vec![$(trial(concat!(stringify!($module), "::", stringify!($test)), $module::$test)),*]
    };
}

fn trial<F: Future<Output = ()> + 'static>(name: &str, test: fn() -> F) -> Trial {
    Trial::test(name, move || {
        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
        Ok(runtime
            .block_on(async { tokio::time::timeout(Duration::from_secs(60), test()).await })?)
    })
}

fn main() -> ExitCode {
    if let Some(status) =
        touchstone_fixtures::puppet::run_if_requested().or_else(library::embed_if_requested)
    {
        return status;
    }
    let trials = trials![
        library::definitions_are_in_openai_format,
        library::the_earlier_naming_is_a_setting,
        library::the_later_server_takes_a_name_whichever_connects_first,
        library::replies_are_a_result_or_an_error,
        library::only_a_repeatable_call_is_sent_again,
        library::a_slow_server_holds_up_discovery_only_for_the_bound,
        library::a_frozen_server_is_replaced_and_one_that_ignores_ping_is_not,
        library::a_killed_embedder_leaves_no_process,
        library::a_reload_names_afresh_and_keeps_what_it_cannot_read,
        library::tools_that_look_the_same_after_a_reload_call_the_new_process,
        gateway::a_legacy_client_lists_calls_and_hears_of_changes,
        gateway::a_modern_client_lists_calls_and_hears_of_changes,
        gateway::progress_reaches_the_client_and_its_cancellation_the_server,
        gateway::an_edited_config_is_applied_with_no_signal,
        gateway::an_idle_server_is_woken_even_if_its_reaper_was_killed,
        gateway::an_unreadable_config_is_one_error,
        agent::a_tool_that_a_call_adds_is_in_the_next_request,
        agent::a_reload_reaches_the_model_and_a_signal_leaves_no_process,
    ];
    let mut arguments = Arguments::from_args();
    // The tests mostly wait, so all run at once.
    arguments.test_threads.get_or_insert(trials.len());
    libtest_mimic::run(&arguments, trials).exit_code()
}
