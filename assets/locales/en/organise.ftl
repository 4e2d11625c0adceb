error-bad-folder-name = A folder needs a name, on one line.
error-folder-exists = There is a folder “{ $folder }” already. Rename one of the two first.
error-folder-cycle = “{ $folder }” cannot go into “{ $into }”: it would be inside itself.
error-folders-moved = Folders have moved since, and “{ $folder }” would end up inside itself. Undo the later move first.
ticked-count = { $count } ticked
action-suggest = Suggestions for tidying up
suggest-badge = ✧ { $count }
