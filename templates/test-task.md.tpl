# Test task for {{title}}

Call these tools in order. `rote validate {{name}}` does so with writes held back; with `--live` it makes them for real,
reads them back and undoes them where it can.

{{steps}}

## Last result

{{result}}
