## Images and the clipboard

error-no-file = There is no file { $path }. Check the path.
error-not-image = { $path } is not a PNG, JPEG, GIF or WebP image. Convert it to one of those.
error-image-broken = { $path } cannot be read as an image ({ $cause }). Export or download it again.
error-image-too-large = { $path } is over the limit of 50 MiB for an image. Scale it down first.
error-image-pixels = { $path } is { $width }×{ $height }, over the limit of 100 megapixels. Scale it down first.
error-image-not-shrunk = { $path } is over the limit of 5 MiB for a stored image, and only a still PNG or JPEG can be shrunk. Make it smaller first.
error-no-asset = { $address } is not an image in this store. Attach the image again.
error-no-clipboard = There is no system clipboard here (over ssh there usually is none). Paste with your terminal's own key, or attach an image by its path.
error-not-web = Only http and https links open outside. Copy { $address } if you trust it.
error-opener = `{ $program }` could not open it ({ $cause }). Check that it is installed and has a default program; over ssh, open it on your own machine.

image-attached = Image attached ({ $size })
image-shrunk = Image attached, shrunk by { $percent }% from { $before } to { $size }
image-on-clipboard = The image on the clipboard

assets-used = used
assets-unused = unused
assets-recent = just attached
assets-none = No images are attached. Add one with: dsh-notes assets add NOTE PATH
assets-all-used = Nothing to remove: every image is in use or was attached in the last ten minutes.
assets-ask =
    { $count ->
        [one] Remove this unused image ({ $size }) for good?
       *[other] Remove these { $count } unused images ({ $size }) for good?
    }
assets-previewed =
    { $count ->
        [one] One image ({ $size }) is unused. Nothing was removed; add --yes to remove it.
       *[other] { $count } images ({ $size }) are unused. Nothing was removed; add --yes to remove them.
    }
assets-removed =
    { $count ->
        [one] Removed one unused image
       *[other] Removed { $count } unused images
    }
