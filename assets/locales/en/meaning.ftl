## Search by meaning

error-meaning-off = Search by meaning is off. Turn it on with: dsh-notes index meaning on
error-model-absent = The model { $model } is not downloaded yet. Fetch it with: dsh-notes index meaning on
error-model-name = { $model } is not a model's name on the hub. Write it as owner/name, or give a model on this machine with --folder.
error-model-file = The model { $model } has no { $file }. Choose a BERT model with config.json, tokenizer.json and model.safetensors.
error-model-unusable = The model in { $model } cannot be run ({ $cause }). It must be an undamaged BERT model with 32-bit weights; reach any other kind through an endpoint.
error-model-changed = The model now gives vectors of another size. Make them anew with: dsh-notes index rebuild
error-download = { $model } could not be downloaded from { $hub } ({ $cause }). Check the name and the network, or set a mirror with HF_ENDPOINT or --mirror. The next try goes on where this one stopped.
error-checksum = { $file } from { $hub } does not match its checksum and was deleted. Try again, or use another mirror.
error-bad-address = { $setting } must be an http or https address with no user, password or query. A key belongs in the variable that --key-env names.
error-endpoint = { $url } failed ({ $cause }). Check the address, the model's name and the key.
error-endpoint-reply = { $url } did not answer with one vector for each text. Check that it is an OpenAI-style embeddings endpoint.
error-endpoint-model = An endpoint needs the name of its model. Add --model, or `model` under [meaning] in config.toml.
error-no-key = The variable that key-env names is not set here. Export it, and give key-env its name, not the key.

meaning-downloading = Text search only: downloading the model, { $done } of { $total }
meaning-loading = Text search only: loading the model
meaning-embedding = Search by meaning covers { $done } of { $total } notes so far
meaning-behind = Search by meaning covers { $done } of { $total } notes so far. Embed the rest with: dsh-notes index meaning on
meaning-text-only = Text search only: { $cause }
meaning-is-on = Search by meaning is on
meaning-is-off = Search by meaning is off
meaning-status = Search by meaning: { $done } of { $total } notes embedded ({ $size }) with { $model }
meaning-too-long =
    { $count ->
        [one] One note is so long that only its start is embedded. Split it to search all of it by meaning.
       *[other] { $count } notes are so long that only their starts are embedded. Split them to search all of them by meaning.
    }
meaning-sends = The masked text of your notes and searches will be sent to { $url }. Sensitive notes, system notes and secret spans will not.
meaning-bar-download = Downloading the model
meaning-bar-embed = Embedding notes

action-meaning = Search by meaning: on, off or model…
meaning-choice-on = Turn on, as last set
meaning-choice-off = Turn off and delete the vectors
meaning-choice-default = Use the default model
meaning-choice-default-detail = English and Chinese; a 480 MB download
meaning-choice-hub = Download another model…
meaning-choice-folder = Use a model in a folder…
meaning-choice-endpoint = Use an embeddings endpoint…
meaning-choice-endpoint-detail = Notes and searches are sent to it, masked
meaning-choice-mirror = Set a download mirror…
meaning-ask-hub = owner/name on Hugging Face
meaning-ask-folder = The folder that holds model.safetensors
meaning-ask-endpoint = Such as http://localhost:11434/v1
meaning-ask-model = The model's name at that endpoint
meaning-ask-key = The key's variable; empty for no key
meaning-ask-mirror = Its address; empty for huggingface.co
