## Errors

error-patch-not-list = { $path } is not a YAML list, so DSH cannot use it either. Nothing was changed. Make it a list (`[]` if it is empty) and try again.
error-patch-layout = { $path } cannot be edited without disturbing something else in it. Nothing was changed. Give each row its own `- ` item with an `id`, keep dsh-notes-bridge apart from other plugins, and try again.
error-path-not-text = DSH cannot be given the path { $path }, because it is not valid UTF-8. Rename it and try again.

## Problems. The app shows these in a narrow banner, so keep them short.

dsh-bridge-missing = The bridge file is gone, so DSH may not start. Run `dsh-notes dsh install`.
dsh-bridge-outdated = The bridge in DSH is out of date. Run `dsh-notes dsh install`.
dsh-bridge-disabled = The bridge is disabled in DSH's cordis.patch.yml. Remove the row that disables it.
dsh-binary-missing = DSH cannot find dsh-notes, so it gets no notes. Run `dsh-notes dsh install`.
dsh-other-store = DSH reads another store: { $path }. Run `dsh-notes dsh install` to use this one.
dsh-failed-missing = { $time }: DSH could not start dsh-notes. Run `dsh-notes dsh install`.
dsh-failed-slow = { $time }: dsh-notes was too slow for DSH. Run `dsh-notes list` to warm its cache.
dsh-failed-garbled = { $time }: DSH got no usable answer from dsh-notes. Run `dsh-notes dsh install`.
dsh-failed-refused = { $time }: DSH's request for notes failed. `dsh-notes dsh status` says why.
dsh-failed-clash = { $time }: another DSH plugin has taken our tool names. Switch that plugin off.

## The commands

dsh-installed = The bridge is installed in { $path }
dsh-not-running = No DSH is running with it now. To send work to open sessions, start `dsh web`.
dsh-running = DSH is running with it.
dsh-not-installed = The bridge is not installed in { $path }. Run `dsh-notes dsh install` to give DSH your notes.
dsh-binary = Program: { $path }
dsh-store = Store: { $path }
dsh-failure-detail = Cause of the last failure: { $detail }
dsh-next-step = A running DSH loads it within seconds. `dsh-notes payload` shows what the agent is told.
dsh-uninstalled = The bridge is removed from { $path }
dsh-nothing-to-uninstall = The bridge is not installed in { $path }
dsh-plugin-found = dsh-notes-plugin is active in DSH. It does not see edits made here and can overwrite them.
dsh-plugin-ask = Switch it off? `dsh-notes dsh uninstall` switches it back on.
dsh-plugin-active = dsh-notes-plugin is active, so injection and tools are left to it. To switch it off, run `dsh-notes dsh install --yes`.
dsh-plugin-off = dsh-notes-plugin is switched off until `dsh-notes dsh uninstall`.
dsh-plugin-back = dsh-notes-plugin is active again. If a running DSH does not show it, restart DSH.
dsh-no-sessions = No DSH sessions in { $path }
