package distro

// RouterAdminPort is the flag of kube-router, from v2.6.0 on, that turns off GoBGP's admin
// API when it is 0. Before v2.9.0 that API lets anyone who reaches a node change its routes.
const RouterAdminPort = "gobgp-admin-port"

// RouterAdminOff is the argument that turns that API off.
const RouterAdminOff = "--" + RouterAdminPort + "=0"
