#!/usr/bin/env bash
# JupyterLab: notebooks and files in a desktop-like page. Password: demo-password-1.
# Usage: jupyterlab.sh install | jupyterlab.sh serve PORT
set -euo pipefail

install_app() {
  micromamba create -y -q -p "$app/env" --override-channels -c conda-forge jupyterlab=4.6.4 python=3.12
}

serve_app() {
  mkdir -p home files/reports
  export HOME="$state/home" PATH="$app/env/bin:$PATH"
  printf '# Notes\n\nCheck the March figures.\n' > files/notes.md
  printf 'month,units\nJanuary,120\nFebruary,135\nMarch,160\n' > files/sales.csv
  printf 'Sales grew in every month.\n' > files/reports/q1.txt
  cat > files/analysis.ipynb <<'EOF'
{"nbformat":4,"nbformat_minor":5,
 "metadata":{"kernelspec":{"name":"python3","display_name":"Python 3","language":"python"}},
 "cells":[{"id":"intro","cell_type":"markdown","metadata":{},"source":"# Quarterly sales"},
  {"id":"total","cell_type":"code","metadata":{},"execution_count":null,"outputs":[],"source":"sum([120, 135, 160])"}]}
EOF
  local settings="$HOME/.jupyter/lab/user-settings/@jupyterlab/apputils-extension"
  mkdir -p "$settings"
  echo '{"fetchNews":"false","checkForUpdates":false}' > "$settings/notification.jupyterlab-settings"
  cat > config.py <<'EOF'
c.IdentityProvider.token = "demo-password-1"
c.ServerApp.allow_root = True
c.ServerApp.port_retries = 0
c.ServerApp.terminals_enabled = False
c.FileContentsManager.delete_to_trash = False
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
EOF
  exec jupyter-lab --config="$state/config.py" --no-browser --ip=127.0.0.1 --port="$port" \
    --ServerApp.root_dir="$state/files"
}

source "$(dirname "$0")/dispatch.sh"
