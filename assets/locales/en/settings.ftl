## Errors

error-setting = { $path }, line { $line }: { $cause }
error-no-setting = There is no setting “{ $key }”. `dsh-notes config` lists them.
error-setting-misspelt = There is no setting “{ $key }”. Did you mean “{ $meant }”?
error-no-theme = There is no theme “{ $theme }”. Use one of: { $choices }
error-bad-setting = “{ $key }” must be { $wanted }.
error-no-setting-changed = No setting has been changed, so there is nothing to take back.
setting-syntax = this is not valid TOML ({ $cause }). Correct it or remove it.
setting-elsewhere = “{ $key }” is shared with the plugin, as { $name } in settings.json. Set it with `dsh-notes config set`.
shape-flag = true or false, without quotes
shape-count = a whole number, 0 or more
shape-number = a whole number from { $least } to { $most }
shape-columns = 0 for automatic, or { $least } to { $most }
shape-fraction = a number up to 1, such as 0.5
shape-choice = one of { $choices }
shape-text = text (in a file: in quotes, as UTF-8)
shape-address = an http or https address with no user, password or query
shape-variable = the name of an environment variable, never the key itself
shape-keys = a list of keys, such as ["f10", "ctrl+n"]

## What each setting does

setting-language = Language; auto follows the locale
setting-theme = Colour theme
setting-rich = Show notes as rich text, not source
setting-vim = Vim keys in the editor
setting-tree-width = Width of the tree, in columns
setting-board-columns = Columns of the board; 0 fits the width
setting-search-filters = Filters that the app's search starts with
setting-search-sort = Order of the app's search
setting-store = Folder of the notes, from the next start
setting-max-folder-depth = How deep folders may nest; 0 is no limit
setting-stale-days = Days until an unread note is called stale; 0 is never
setting-log-week-after-days = Days until logs are offered for a weekly summary; 0 is never
setting-log-retention-days = Days until logs are offered for a monthly summary; 0 is never
setting-secret-hints = Point out likely credentials on saving
setting-inject-budget = Characters that the agent's prompt may take; 0 is no limit
setting-trust-agents = Agents may change what is injected without asking
setting-dsh-command = Command that starts DSH when none runs
setting-model-endpoint = OpenAI-compatible address, used in place of DSH's model
setting-model-name = Name of the model at that address
setting-model-key-env = Environment variable that holds its key
setting-model-timeout = Seconds of silence before a call is given up
setting-model-concurrency = Notes that a job works on at once
setting-model-title-captures = The model gives quick captures a title and tags
setting-model-read-remarks = The model turns a remark on a quote into tags and a kind
setting-model-suggest-when = The model proposes a reference's “when to read me”
setting-organise-limit = Longest note that the model may rewrite, in characters
setting-monthly-tokens = Tokens in a month after which you are reminded; 0 is never
setting-meaning-on = Search by meaning too
setting-meaning-model = Embedding model
setting-meaning-mirror = Mirror to download it from
setting-meaning-folder = Folder that holds a local embedding model
setting-meaning-endpoint = Address of an embedding service
setting-meaning-key-env = Environment variable that holds that service's key
setting-meaning-least-similarity = Least similarity that counts as a hit
setting-keys = Your own keys for an action
theme-ember = Ember (warm dark)
theme-ocean = Ocean (blue)
theme-paper = Paper (warm light)
setting-program-seconds = Seconds that Slidev, TeX, FFmpeg and the like may run

## The settings screen

action-settings = Settings
action-change-keys = Change a key…
action-reset-setting = Back to the default
action-doctor = Check the set-up (doctor)
guide-settings = In the settings
guide-dialog = In search and dialogs
guide-reader = In the help and other texts
hint-default = default
setting-on = on
setting-off = off
setting-is = { $key } = { $value }
setting-default = { $key } · default: { $value }
keys-placeholder = Such as: f10 ctrl+n
language-auto = As the system
language-en = English
language-zh = 中文
label-language = Language
label-theme = Theme
label-rich = Rich text
label-vim = Vim keys
label-tree-width = Tree width
label-board-columns = Board columns
label-search-filters = Search filters
label-search-sort = Search order
label-store = Notes folder
label-max-folder-depth = Folder depth
label-stale-days = Stale after (days)
label-log-week-after-days = Weekly logs after (days)
label-log-retention-days = Monthly logs after (days)
label-secret-hints = Credential hints
label-inject-budget = Prompt budget
label-trust-agents = Trust agents
label-dsh-command = DSH command
label-program-seconds = Program time limit (s)
label-model-endpoint = Model: address
label-model-name = Model: name
label-model-key-env = Model: key variable
label-model-timeout = Model: time limit (s)
label-model-concurrency = Model: notes at once
label-model-title-captures = Model: title captures
label-model-read-remarks = Model: read remarks
label-model-suggest-when = Model: suggest “when”
label-organise-limit = Model: longest note
label-monthly-tokens = Model: monthly reminder
label-meaning-on = Search by meaning
label-meaning-model = Meaning: model
label-meaning-mirror = Meaning: mirror
label-meaning-folder = Meaning: folder
label-meaning-endpoint = Meaning: address
label-meaning-key-env = Meaning: key variable
label-meaning-least-similarity = Meaning: least similarity

## The doctor

doctor-running = Checking…
doctor-line = { $area }: { $message }
doctor-area-store = Store
doctor-area-settings = Settings
doctor-area-bridge = Bridge
doctor-area-terminal = Terminal
doctor-area-keys = Keys
doctor-area-model = Model
doctor-area-programs = Programs
doctor-no-store = { $path } will be made with your first note.
doctor-shared = Other users of this machine can read it. Run `chmod 700 { $path }`.
doctor-no-index = Search is slower without its index. { $cause }
doctor-terminal = { $term }. `dsh-notes doctor --keys` tries the keys that terminals often swallow.
doctor-no-terminal = TERM names no terminal that can show the app. Set it, for example to xterm-256color.
doctor-locale = The locale is not UTF-8, so Chinese may show wrongly. Set LANG to C.UTF-8 or zh_CN.UTF-8.
doctor-tmux-extended-keys = tmux drops Shift+Enter and Ctrl+Shift+S. Use Ctrl+J and Alt+S, or add `set -s extended-keys on` to ~/.tmux.conf.
doctor-tmux-focus-events = Leaving the pane does not publish an injected note. Add `set -s focus-events on` to ~/.tmux.conf.
doctor-tmux-set-clipboard = Copying may not reach your clipboard. Add `set -s set-clipboard on` to ~/.tmux.conf.
doctor-tmux-escape-time = Esc arrives late. Add `set -s escape-time 10` to ~/.tmux.conf.
doctor-capability = { $title }: { $state } ({ $detail })
doctor-git = Sync: { $version }
doctor-no-git = Sync needs git. Install it with your system's package manager.
doctor-no-editor = Neither VISUAL nor EDITOR is set. Set one to edit notes in your own editor.
doctor-press-skip = If a key does nothing, press Space.
doctor-press = Press { $key }
doctor-key-arrives = { $key } arrives.
doctor-key-lost = { $key } does not arrive; { $other } does the same. { $fix }
doctor-fix-alt = On macOS, have the terminal use Option as Meta.
doctor-fix-taken = Look for it among the shortcuts of your terminal or input method.
doctor-fix-extended = It needs the kitty keyboard protocol, and in tmux `set -s extended-keys on`.
doctor-notes = { $count ->
        [one] 1 note file
       *[other] { $count } note files
    } in { $path }
doctor-settings = { $count ->
        [0] All are the defaults; yours would go in { $path }
       *[other] { $count } set in { $path }
    }
doctor-verdict = { $count ->
        [0] No problems.
        [one] 1 problem, marked ✗.
       *[other] { $count } problems, marked ✗.
    }
