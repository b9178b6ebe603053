#!/bin/sh
# Copies Cortex's config, with the account key in place of its placeholder.
# Usage: azure-key FROM TO PLACEHOLDER, with AZURE_STORAGE_KEY set.
set -eu
umask 077

# A key is base64, and one saved from a file often ends in a newline.
awk -v placeholder="$3" '
BEGIN {
  key = ENVIRON["AZURE_STORAGE_KEY"]
  gsub(/[ \t\r\n]/, "", key)
  if (key !~ "^[A-Za-z0-9+/]+=*$") {
    print "AZURE_STORAGE_KEY in the Secret is not an account key" >"/dev/stderr"
    exit 1
  }
}
$0 == "    account_key: " placeholder { $0 = "    account_key: \"" key "\"" }
{ print }
' "$1" >"$2"
