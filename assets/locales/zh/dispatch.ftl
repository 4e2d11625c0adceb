error-dsh-down = 没有正在运行且装有桥接的 DSH。请运行 `dsh-notes dsh install`，再启动 `dsh web`。
error-dsh-silent = DSH 没有响应。请检查它是否仍在运行。
error-dsh-refused = DSH 拒绝了请求：{ $cause }
