//! Ends an outside program if this process dies first, even by `kill -9`.

use std::{
    io::Write,
    path::Path,
    process::{Child, Command, Stdio},
};

/// Its second read ends when our end of the pipe closes, which the system sees to however we die.
const SCRIPT: &str =
    r#"read -r group && { read -r _; kill -s KILL -- "-$group"; }; [ -z "$1" ] || rm -rf -- "$1""#;

/// A shell that waits in a process group of its own, out of reach of Ctrl-C. Dropping it calls it off.
pub(crate) struct Watchdog(Child);

impl Watchdog {
    /// It will also remove the `temporary` folder. `None` where there is no shell.
    pub fn start(temporary: Option<&Path>) -> Option<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "watchdog"]).args(temporary);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        shell.spawn().ok().map(Self)
    }

    /// Names the process group to end.
    pub fn watch(&mut self, group: u32) {
        // This fails only if someone has killed the shell, and the run can go on without it.
        let _ = self.0.stdin.as_mut().map(|pipe| writeln!(pipe, "{group}"));
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Killed before the wait closes its pipe. Both fail only if it is gone already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
