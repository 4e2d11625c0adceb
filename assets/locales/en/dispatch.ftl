error-dsh-down = DSH is not running with the bridge. Run `dsh-notes dsh install`, and start `dsh web`.
error-dsh-silent = DSH stopped answering. Check that it is still running.
error-dsh-refused = DSH refused: { $cause }
