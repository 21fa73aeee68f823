#!/bin/sh
# Runs a command in private namespaces, where a kubelet can change nothing of the machine. All in them ends with it.
set -eu
if [ $$ != 1 ]; then
  exec unshare --net --mount --pid --uts --ipc --fork --kill-child --mount-proc "$0" "$@"
fi

ip link set lo up
# A node's address may not be a loopback address. There is no default route, so nothing leaves these namespaces.
for node in 1 2 3; do ip address add "192.0.2.$node/32" dev lo; done
ip link add pods type bridge
ip address add 10.244.0.1/16 dev pods
ip link set pods up
ip route add 10.96.0.0/16 dev pods
for folder in /run /var/lib /var/log; do mount -t tmpfs tmpfs "$folder"; done

# Only the network's settings are the namespace's own.
mount --bind /proc/sys/net /proc/sys/net
mount --rbind /proc/sys /proc/sys
mount -o remount,bind,ro /proc/sys
echo 1 > /proc/sys/net/ipv4/ip_forward
if mountpoint -q /sys/fs/cgroup/unified; then umount /sys/fs/cgroup/unified; fi
for folder in $(findmnt -rn -t cgroup,cgroup2 -o TARGET); do mount -o remount,bind,ro "$folder"; done

# The kubelet would set these for the whole machine, so it is shown files that already hold its values.
for setting in vm/overcommit_memory=1 kernel/panic=10 kernel/panic_on_oops=1; do
  file=$(mktemp -p /run)
  echo "${setting#*=}" > "$file"
  mount --bind "$file" "/proc/sys/${setting%=*}"
done

# Not exec: this shell stays as process 1, and reaps what the containers leave behind.
DRIFTWATCH_ISOLATED=1 "$@"
