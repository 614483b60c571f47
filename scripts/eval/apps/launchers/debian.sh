# Debian 12's packages are unpacked into ./root, not installed: installing would set up and start services.

unpack() {
  apt-get download -qq "$@"
  for deb in *.deb; do dpkg -x "$deb" root; done
  rm ./*.deb
}

# Names the given packages and those they depend on, where the system lacks them.
missing_for() {
  apt-get install -s --no-install-recommends "$@" | awk '/^Inst/ { print $2 }'
}

# Packages link to each other's scripts and fonts by absolute paths.
relink() {
  find root -type l -lname '/*' | while read -r link; do
    if [ -e "root$(readlink "$link")" ]; then ln -sfn "$PWD/root$(readlink "$link")" "$link"; fi
  done
}
