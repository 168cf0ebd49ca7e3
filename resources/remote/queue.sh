# shellcheck shell=sh
# Runs a shell as a Slurm job on this script's standard input and output, and ends the job when that
# input ends, as it does however the client dies. Arguments: whether to ask for a GPU (yes, no, or
# "any" for only if the cluster has some), then srun's options.

command -v srun >/dev/null || give_up srun

gpu=$1
shift
if [ "$gpu" = yes ] || { [ "$gpu" = any ] && sinfo -h -o %G 2>/dev/null </dev/null | grep -q gpu; }; then
    set -- --gres=gpu:1 "$@"
fi

folder=$(mktemp -d) && mkfifo "$folder/input" || exit 1
exec 3<&0 4>&1

# Without --unbuffered, Slurm holds output back until a line ends. --export can drop HOME.
# shellcheck disable=SC2016
srun --job-name=warpsmith --mpi=none "$@" --nodes=1 --ntasks=1 --unbuffered /bin/sh -c \
    'export HOME="${HOME:-$0}"; printf "\n@warpsmith started %s\n" "$SLURM_JOB_ID"; exec /bin/sh' \
    "$HOME" <"$folder/input" 3<&- 4>&- &
job=$!

# srun does not read while it waits in the queue, so it would not see the client go.
{
    trap '' PIPE
    rm -r "$folder"
    while read -r request id && [ "$request" = why ]; do
        say pending "$(squeue -h -j "$id" -o %r </dev/null)" >&4
    done
    if [ "$request" = go ]; then
        exec 4>&-
        cat
        exec >&-
        sleep 4 # The worker has seen the end too, and is tidying up.
    fi
    kill "$job"
} <&3 >"$folder/input" 2>/dev/null &
watcher=$!

wait "$job"
status=$?
kill "$watcher" 2>/dev/null
# Only ssh is to end with 255.
[ "$status" = 0 ]
exit
