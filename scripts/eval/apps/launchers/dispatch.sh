# Sourced by each launcher once it has defined install_app and serve_app.
# `serve` prints "state: DIR" first and opens its port only after seeding. The caller removes DIR.
source "$(dirname "$0")/debian.sh"
name="$(basename "$0" .sh)"
app="${APPS_HOME:-$HOME/.cache/real-apps}/$name"

case "${1:-}" in
  install)
    [ -e "$app/.installed" ] && exit 0
    mkdir -p "$app"
    install_app
    touch "$app/.installed"
    ;;
  serve)
    port="${2:?usage: $0 serve PORT}"
    [ -e "$app/.installed" ] || { echo "run '$0 install' first" >&2; exit 1; }
    app="$(cd "$app" && pwd)"
    state="$(mktemp -d -t "$name.XXXXXX")"
    echo "state: $state"
    cd "$state"
    serve_app
    ;;
  *)
    echo "usage: $0 install | serve PORT" >&2
    exit 2
    ;;
esac
