#!/usr/bin/env bash
# Starts or stops a one-node SLURM on loopback: slurm.sh start|stop. It needs root, and Debian's
#   slurmctld slurmd slurm-client slurmdbd munge mariadb-server
# Its two GPUs are only names, so that requests for them are accepted.
set -euo pipefail

STATE=/var/tmp/seamline-slurm
ETC=/etc/slurm # SLURM_CONF does not reach a job's srun
MARK="# Written by Seamline's tests."
CONFIGS=("$ETC/slurm.conf" "$ETC/slurmdbd.conf" "$ETC/gres.conf")

fail() { echo "$*" >&2; exit 1; }

await() {
    for _ in $(seq 120); do "$@" >/dev/null 2>&1 && return; sleep 0.5; done
    tail -n 5 "$STATE"/*.log >&2
    fail "gave up waiting for: $*"
}

is_idle() { [ "$(sinfo --noheader --format=%T | sort -u)" = idle ]; }
is_gone() { ! grep -qs '^State:.[^Z]' "/proc/$1/status"; }
has_no_jobs() { [ -z "$(squeue --noheader)" ]; }

configure() {
    local node common
    node=$(hostname -s)
    common="$MARK
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$STATE/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny"
    cat >"$ETC/slurm.conf" <<END
$common
ClusterName=seamline
SlurmctldHost=$node(127.0.0.1)
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
TaskProlog=$STATE/prolog
MpiDefault=none
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
GresTypes=gpu
ReturnToService=2
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=127.0.0.1
AccountingStoragePass=$STATE/munge.socket
AccountingStoreFlags=job_comment
StateSaveLocation=$STATE/saved
SlurmdSpoolDir=$STATE/spool
SlurmctldPidFile=$STATE/slurmctld.pid
SlurmdPidFile=$STATE/slurmd.pid
SlurmctldLogFile=$STATE/slurmctld.log
SlurmdLogFile=$STATE/slurmd.log
NodeName=$node NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000 Gres=gpu:toy:2
PartitionName=main Nodes=$node Default=YES
PartitionName=plain Nodes=$node
PartitionName=cards Nodes=$node
END
    cat >"$ETC/slurmdbd.conf" <<END
$common
DbdHost=$node
DbdAddr=127.0.0.1
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StoragePort=33069
StorageUser=slurm
StoragePass=$1
PidFile=$STATE/slurmdbd.pid
LogFile=$STATE/slurmdbd.log
END
    chmod 600 "$ETC/slurmdbd.conf"
    mknod "$STATE/card0" c 1 3
    mknod "$STATE/card1" c 1 5
    printf '%s\nName=gpu Type=toy File=%s\n' "$MARK" "$STATE/card[0-1]" >"$ETC/gres.conf"
    # The node's jobs cannot reach the model hub, as on a cluster without a network.
    printf '#!/bin/sh\necho export HF_HUB_OFFLINE=1\n' >"$STATE/prolog"
    chmod +x "$STATE/prolog"
}

start() {
    local password database=(mariadb --no-defaults --socket="$STATE/db.socket")
    mkdir -m 755 "$STATE" "$STATE/saved" "$STATE/spool"
    mkdir -p "$ETC"
    password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
    configure "$password"

    mungekey --create --keyfile="$STATE/munge.key"
    munged --force --key-file="$STATE/munge.key" --socket="$STATE/munge.socket" \
        --pid-file="$STATE/munged.pid" --log-file="$STATE/munged.log" --seed-file="$STATE/seed"
    mariadb-install-db --no-defaults --user=root --datadir="$STATE/db" >"$STATE/install.log"
    mariadbd --no-defaults --user=root --datadir="$STATE/db" --socket="$STATE/db.socket" \
        --bind-address=127.0.0.1 --port=33069 --pid-file="$STATE/mariadbd.pid" \
        >"$STATE/mariadbd.log" 2>&1 &
    await "${database[@]}" -e "select 1"
    "${database[@]}" -e "grant all on slurm_acct_db.* to slurm@localhost identified by '$password'"
    slurmdbd
    await sacctmgr --immediate add cluster seamline
    sacctmgr --immediate add account research >/dev/null
    sacctmgr --immediate add user root account=research >/dev/null
    slurmctld
    slurmd
    await is_idle
}

stop() {
    if [ -f "$STATE/slurmd.pid" ]; then
        scancel --user=root || true
        (await has_no_jobs) || true
    fi
    for daemon in slurmd slurmctld slurmdbd mariadbd munged; do
        if pid=$(cat "$STATE/$daemon.pid" 2>/dev/null) && grep -qsx "$daemon" "/proc/$pid/comm"; then
            kill "$pid"
            await is_gone "$pid"
        fi
    done
    rm -rf "$STATE" "${CONFIGS[@]}"
}

[ "$(id -u)" = 0 ] || fail "SLURM's daemons need root"
command -v slurmctld slurmd slurmdbd sbatch munged mariadbd | wc -l | grep -qx 6 ||
    fail "apt-get install slurmctld slurmd slurm-client slurmdbd munge mariadb-server"
for config in "${CONFIGS[@]}"; do
    [ ! -e "$config" ] || grep -qxF "$MARK" "$config" || fail "$config is another cluster's; it stays"
done
case ${1:-} in
start) stop; start ;;
stop) stop ;;
*) fail "usage: $0 start|stop" ;;
esac
