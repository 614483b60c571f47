#!/usr/bin/env bash
# Fossil: version control with tickets, a wiki and a forum, all server-rendered. Login: demo / demo-password-1.
# Usage: fossil.sh install | fossil.sh serve PORT
set -euo pipefail

install_app() (
  cd "$app"
  unpack fossil libtcl8.6 libfuse2
)

serve_app() {
  local libs=("$app"/root/{usr/,}lib/*-linux-gnu)
  export LD_LIBRARY_PATH="${libs[0]}:${libs[1]}" FOSSIL_HOME="$state" USER=demo PATH="$app/root/usr/bin:$PATH"
  local repository="$state/project.fossil"
  ticket() { fossil ticket add -R "$repository" title "$1" type "$2" status "$3" severity Important icomment "$4" login demo; }
  {
    fossil init --admin-user demo --project-name Storefront "$repository"
    fossil user password demo demo-password-1 -R "$repository"
    # Its background worker would outlive the server.
    fossil settings backoffice-disable on -R "$repository"
    ticket 'Cart loses items' Code_Defect Open 'Adding a third item empties the cart.'
    ticket 'Export orders as CSV' Feature_Request Open 'Accounting needs a monthly file.'
    ticket 'Search ignores accents' Code_Defect Open 'Creme finds nothing.'
    ticket 'Typo on the home page' Documentation Closed 'It says wellcome.'
    echo 'Collect your laptop, and meet your mentor.' | fossil wiki create Onboarding -R "$repository"
    echo 'Tag the build, then tell Priya.' | fossil wiki create Releasing -R "$repository"
    mkdir checkout
    cd checkout
    fossil open "$repository"
    echo 'A small shop.' > README.md
    fossil add README.md
    fossil commit -m 'Describe the shop'
    echo 'total = sum(prices)' > cart.py
    fossil add cart.py
    fossil commit -m 'Add up the cart'
    fossil close
    cd ..
  } > /dev/null
  exec fossil server "$repository" --port "127.0.0.1:$port" --nojail
}

source "$(dirname "$0")/dispatch.sh"
