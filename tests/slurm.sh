#!/bin/bash
# A one-node Slurm on loopback, for tests/test_cluster.py. As root: tests/slurm.sh start|stop
# Needs Debian's slurmctld, slurmd, slurm-client and munge. Never touches a site's own Slurm.
set -euo pipefail

state=/var/tmp/lexadapt-slurm
conf=/etc/slurm/slurm.conf # job steps do not see SLURM_CONF
marker='# Written by lexadapt tests/slurm.sh'

if [ -e $conf ] && ! grep -qxF "$marker" $conf; then
    echo "$conf belongs to another Slurm, which is left alone." >&2
    exit 1
fi

stop() {
    for daemon in slurmd slurmctld munged; do
        pid=$(cat $state/$daemon.pid 2>/dev/null) || continue
        # The id of a daemon that died may be another process's by now.
        [ "$(cat "/proc/$pid/comm" 2>/dev/null)" = $daemon ] || continue
        kill "$pid"
        timeout 10 tail --pid="$pid" -f /dev/null || true
    done
    rm -rf $state $conf
}

start() {
    stop
    mkdir -p $state/{controller,node} "$(dirname $conf)"
    mungekey --create --keyfile=$state/munge.key
    munged --force --key-file=$state/munge.key --socket=$state/munge.socket \
        --pid-file=$state/munged.pid --log-file=$state/munged.log --seed-file=$state/munged.seed
    host=$(hostname -s)
    cat >$conf <<CONF
$marker
ClusterName=loopback
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
SlurmctldLogFile=$state/slurmctld.log
SlurmdLogFile=$state/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MinJobAge=3600
ReturnToService=2
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
# The node claims what the profile may ask for, whatever this machine has.
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=8 RealMemory=64000
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONF
    slurmctld
    slurmd
    for _ in $(seq 30); do
        [ "$(sinfo --noheader --format=%t)" = idle ] && return
        sleep 1
    done
    echo "The node did not come up: see $state/slurmd.log" >&2
    exit 1
}

case "${1:-}" in
start) start ;;
stop) stop ;;
*) echo "usage: $0 start|stop" >&2 && exit 2 ;;
esac
