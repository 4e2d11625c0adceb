error-bad-folder-name = 文件夹需要一个名字，且不能换行。
error-folder-exists = 已经有文件夹“{ $folder }”了，请先给其中一个改名。
error-folder-cycle = 不能把“{ $folder }”移入“{ $into }”：文件夹不能放进它自己里面。
error-folders-moved = 文件夹后来又移动过，撤销会让“{ $folder }”进入它自己里面。请先撤销后来的移动。
ticked-count = 已选 { $count } 条
action-suggest = 整理建议
suggest-badge = ✧ { $count }
