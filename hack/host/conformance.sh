# Stand-ins for the images that Kubernetes's conformance suite runs. $suite has the suite's programs, and $source its source.

fill_shell() {
  add_base_system
  add_program bash /bin/bash
  ln -sf bash "$root/bin/sh"
}

# One test reads the words of busybox's own shell. Others need variables with names such as data-1, which
# the shell of Debian's busybox drops, unlike that of the real image. So only those tests get bash.
fill_busybox() {
  fill_shell
  rm "$root/bin/sh"
  install -m 755 /dev/stdin "$root/bin/sh" <<'SH'
#!/bin/bash
mapfile -d '' variables </proc/self/environ
for variable in "${variables[@]}"; do
  [[ $variable =~ ^[A-Za-z_][A-Za-z0-9_]*= ]] || exec -a /bin/sh /bin/bash "$@"
done
exec -a /bin/sh /bin/busybox "$@"
SH
}

fill_dns_tools() {
  local tool
  fill_shell
  rm -f "$root"/bin/{nc,nslookup}
  for tool in dig nslookup getent nc; do add_program $tool /usr/bin/$tool; done
}

fill_agnhost() {
  local tool
  fill_dns_tools
  rm "$root/bin/ip"
  for tool in curl ip ss; do add_program $tool /usr/bin/$tool; done
  add_program "$suite/agnhost" /agnhost
  ln -s agnhost "$root/agnhost-2"
  install -m 644 "$source"/test/images/agnhost/porter/localhost.{crt,key} "$root"
  mkdir "$root/uploads"
  echo user-defined-in-image:x:1000:1000::/home/user-defined-in-image:/bin/sh >>"$root/etc/passwd"
  printf '%s\n' user-defined-in-image:x:1000: group-defined-in-image:x:50000:user-defined-in-image >>"$root/etc/group"
}

fill_nautilus() {
  add_program "$suite/agnhost" /agnhost
  install -m 644 "$source"/test/images/nautilus/html/* "$root"
}

fill_web_server() {
  fill_shell
  add_program tini-static /sbin/tini
  install -D -m 644 /dev/stdin "$root/usr/local/apache2/htdocs/index.html" <<<'It works!'
}

fill_nonewprivs() {
  add_base_system
  install -D -m 6755 "$suite/nonewprivs" "$root/usr/local/bin/nnp"
}

fill_sample_apiserver() {
  add_base_system
  add_program "$suite/sample-apiserver" /sample-apiserver
}

# The suite lists the images of all its tests. Those that no conformance test runs get no stand-in.
publish_conformance_images() { # FOLDER-OF-THE-SUITE FOLDER-OF-ITS-SOURCE
  local suite=$1 source=$2 image env='"Env": ["'$image_path'"]'
  need dig nslookup nc.openbsd
  {
    flock 9
    for image in $("$suite/e2e.test" --list-images | grep '^registry.k8s.io/' | sort -u); do
      case ${image##*/} in
      agnhost:*) publish_image "$image" "$suite/agnhost" fill_agnhost '{"Entrypoint": ["/agnhost"], "Cmd": ["pause"], '"$env}" ;;
      busybox:*) publish_image "$image" busybox fill_busybox '{"Cmd": ["sh"], '"$env}" ;;
      etcd:*) publish_image "$image" etcd fill_etcd '{"Cmd": ["/usr/local/bin/etcd"], '"$env}" ;;
      glibc-dns-testing:* | jessie-dnsutils:*) publish_image "$image" dig fill_dns_tools '{"Cmd": ["bash"], '"$env}" ;;
      httpd:* | nginx:*)
        publish_image "$image" busybox fill_web_server \
          '{"Cmd": ["/sbin/tini", "-e", "143", "--", "httpd", "-f", "-h", "/usr/local/apache2/htdocs"], '"$env}"
        ;;
      nautilus:*) publish_image "$image" "$suite/agnhost" fill_nautilus '{"Entrypoint": ["/agnhost"], "Cmd": ["test-webserver"]}' ;;
      nonewprivs:*) publish_image "$image" "$suite/nonewprivs" fill_nonewprivs '{"Cmd": ["nnp"], '"$env}" ;;
      pause:*) publish_pause_image "$image" ;;
      sample-apiserver:*) publish_image "$image" "$suite/sample-apiserver" fill_sample_apiserver '{"Entrypoint": ["/sample-apiserver"]}' ;;
      esac
    done
  } 9>"$state/guest-images.lock"
}
