## 语义搜索

error-meaning-off = 语义搜索未开启。开启命令：dsh-notes index meaning on
error-model-absent = 模型 { $model } 还没有下载。下载命令：dsh-notes index meaning on
error-model-name = { $model } 不是模型库里的名称。请写成“所有者/名称”，或用 --folder 指定本机上的模型。
error-model-file = 模型 { $model } 缺少 { $file }。请选择带有 config.json、tokenizer.json 和 model.safetensors 的 BERT 模型。
error-model-unusable = 无法运行 { $model } 中的模型（{ $cause }）。它必须是完好的、32 位权重的 BERT 模型；其他模型请通过接口使用。
error-model-changed = 模型给出的向量维数变了。重新生成的命令：dsh-notes index rebuild
error-download = 无法从 { $hub } 下载 { $model }（{ $cause }）。请检查名称和网络，或用 HF_ENDPOINT、--mirror 设置镜像。下次会从中断处继续。
error-checksum = 从 { $hub } 下载的 { $file } 与校验和不符，已删除。请重试或换一个镜像。
error-bad-address = { $setting } 必须是 http 或 https 地址，且不含用户名、密码和查询参数。密钥请放在 --key-env 指定的环境变量里。
error-endpoint = 请求 { $url } 失败（{ $cause }）。请检查地址、模型名称和密钥。
error-endpoint-reply = { $url } 没有为每段文本返回一个向量。请确认它是 OpenAI 格式的 embeddings 接口。
error-endpoint-model = 使用接口需要模型名称。请加上 --model，或在 config.toml 的 [meaning] 下写 `model`。
error-no-key = key-env 指定的环境变量在这里没有设置。请先导出它；key-env 填的是变量名，不是密钥本身。

meaning-downloading = 暂时只按文字搜索：正在下载模型，{ $done } / { $total }
meaning-loading = 暂时只按文字搜索：正在加载模型
meaning-embedding = 语义搜索目前覆盖 { $done } / { $total } 条笔记
meaning-behind = 语义搜索目前覆盖 { $done } / { $total } 条笔记。处理其余笔记的命令：dsh-notes index meaning on
meaning-text-only = 暂时只按文字搜索：{ $cause }
meaning-is-on = 语义搜索已开启
meaning-is-off = 语义搜索已关闭
meaning-status = 语义搜索：已处理 { $done } / { $total } 条笔记（{ $size }），模型为 { $model }
meaning-too-long = 有 { $count } 条笔记太长，只处理了开头部分。拆分后才能按语义搜索全文。
meaning-sends = 笔记和搜索词在给机密打码后会发送到 { $url }。敏感笔记、系统笔记和机密区不会发送。
meaning-bar-download = 正在下载模型
meaning-bar-embed = 正在生成向量

action-meaning = 语义搜索：开关与模型…
meaning-choice-on = 按上次的设置开启
meaning-choice-off = 关闭并删除向量
meaning-choice-default = 使用默认模型
meaning-choice-default-detail = 支持中英文；需下载 480 MB
meaning-choice-hub = 下载其他模型…
meaning-choice-folder = 使用文件夹里的模型…
meaning-choice-endpoint = 使用 embeddings 接口…
meaning-choice-endpoint-detail = 笔记和搜索词给机密打码后会发送给它
meaning-choice-mirror = 设置下载镜像…
meaning-ask-hub = Hugging Face 上的“所有者/名称”
meaning-ask-folder = model.safetensors 所在的文件夹
meaning-ask-endpoint = 例如 http://localhost:11434/v1
meaning-ask-model = 该接口上的模型名称
meaning-ask-key = 存放密钥的环境变量名；不需要则留空
meaning-ask-mirror = 镜像地址；留空则用 huggingface.co

help-index-meaning = 开启或关闭语义搜索
help-index-meaning-on = 开启语义搜索：按需下载模型，并为笔记生成向量；中断后再次运行即可继续
help-index-meaning-on-model = Hugging Face 上的模型（所有者/名称），或接口上的模型名称；default 表示默认模型
help-index-meaning-on-folder = 使用这个文件夹里的模型，不下载
help-index-meaning-on-mirror = 从这个镜像下载 [默认：$HF_ENDPOINT，其次 huggingface.co]
help-index-meaning-on-endpoint = 把给机密打码后的文本发送到这个 OpenAI 格式的接口，不在本机运行模型
help-index-meaning-on-key-env = 存放接口密钥的环境变量名
help-index-meaning-off = 关闭语义搜索并删除向量；已下载的模型会保留
help-arg-by = 按文字、语义还是两者查找；语义需先用 index meaning on 开启
