# shellcheck shell=bash
# What the commands in this directory share: build what is stale, then start Java.
#
# Commands run from a copy of Maven's output under target/install, so a rebuild never changes the
# jars of a process that is still running.

set -euo pipefail

home=${BASH_SOURCE[0]%/*/*}
installs=$home/target/install
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
readonly SURROUNDINGS_FAILED=75
readonly INSTALLS_KEPT=3

# Java decodes arguments and file names by the locale, which under cron is ASCII.
export LC_ALL=C.UTF-8
export PATH=${PATH:-/usr/bin}:/usr/local/bin:/usr/bin:/bin
export NIGHTJAR_CONF_DIR=${NIGHTJAR_CONF_DIR:-$home/conf}

fail() {
  echo "${0##*/}: $1" >&2
  exit "$SURROUNDINGS_FAILED"
}

notice() {
  [[ $quiet ]] || echo "${0##*/}: $1" >&2
}

# is_stale MODULE SOURCE_MODULE...: whether a source has changed since Maven last packaged MODULE.
is_stale() {
  local stamp=$home/$1/target/libraries sources=("$home/pom.xml") module
  for module in "${@:2}"; do
    sources+=("$home/$module/pom.xml" "$home/$module/src/main")
  done
  [[ ! -e $stamp || $(find "${sources[@]}" -newer "$stamp" -print -quit) ]]
}

# package MODULE SOURCE_MODULE...
package() {
  is_stale "$@" || return 0
  local log=$home/target/build.log started=$home/target/build.started
  command -v mvn >/dev/null || fail "Nightjar must be built first, and mvn is not on the PATH"
  notice "building Nightjar; the log is in $log"
  touch "$started"
  if ! (cd "$home" && MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS-}" \
    mvn --batch-mode -Dquick -DskipTests -Dmaven.test.skip --projects "$1" --also-make package) \
    </dev/null >"$log" 2>&1; then
    grep -m 20 '^\[ERROR\]' "$log" >&2 || tail -n 20 "$log" >&2
    fail "the build failed; see $log"
  fi
  # A source that was saved while Maven ran is then still newer.
  touch -r "$started" "$home/$1/target/libraries"
}

is_installed() {
  [[ -e $installs/$1/libraries && ! $home/$1/target/libraries -nt $installs/$1/libraries ]]
}

# install MODULE: copies the module's jars to a new directory, which then becomes the current one.
install() {
  is_installed "$1" && return 0
  local built=$home/$1/target directory jars
  directory=$(mktemp -d "$installs/$1.XXXXXXXX")
  chmod 755 "$directory"
  mkdir "$directory/lib"
  IFS=: read -r -a jars <<<"$(<"$built/libraries")"
  (cd "$built/lib" && cp -- "${jars[@]}" "../nightjar-$1.jar" "$directory/lib")
  cp -p "$built/libraries" "$directory"
  if [[ $1 == cli ]]; then
    archive_classes "$directory" >"$directory/training.log" 2>&1 ||
      notice "commands will start more slowly, as the training run failed; see $directory/training.log"
  fi
  ln -s "${directory##*/}" "$directory/link"
  mv -T "$directory/link" "$installs/$1"
  (cd "$installs" && ls -dt -- "$1".* | tail -n "+$((INSTALLS_KEPT + 1))" | xargs rm -rf --)
}

# Runs a script that uses the common features, and archives the classes that it loaded, already
# parsed and verified, for every later start to map.
archive_classes() (
  cd "$1"
  unset HADOOP_CONF_DIR OOZIE_ACTION_CONF_XML HADOOP_TOKEN_FILE_LOCATION
  trap 'rm -rf training' EXIT
  NIGHTJAR_STATE_DIR=$1/training NIGHTJAR_CONF_DIR=$1/training \
    "$java" "${COMMON_OPTIONS[@]}" -XX:+UseParallelGC -XX:TieredStopAtLevel=1 \
    -XX:DumpLoadedClassList=classes.txt -cp "$1/lib/*" \
    io.nightjar.cli.SubmitQuery --quiet -f "$home/bin/training.sql" </dev/null &&
    "$java" -Xshare:dump -XX:+UseParallelGC -Xmx1g -XX:SharedClassListFile=classes.txt \
      -XX:SharedArchiveFile=classes.jsa -cp "$1/lib/*"
)

# prepare MODULE SOURCE_MODULE...: sets `installed` to a directory with the module's current jars.
prepare() {
  command -v "$java" >/dev/null || fail "$java is not there; install Java 17 or set JAVA_HOME"
  if ! is_installed "$1" || is_stale "$@"; then
    mkdir -p "$installs"
    # Whoever waited for the lock finds the work done.
    (
      flock 9
      package "$@"
      install "$1"
    ) 9>"$home/target/build.lock"
  fi
  installed=$(readlink -f -- "$installs/$1")
}

readonly COMMON_OPTIONS=(
  "-Dnightjar.home=$home"
  -Dfile.encoding=UTF-8
  -Xss16m
  -XX:-UsePerfData
  # Loading classes would otherwise set off full collections.
  -XX:MetaspaceSize=256m
  # Native codecs hold off the collector, and Java 17 would soon call that being out of memory.
  -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:GCLockerRetryAllocationCount=100
  # Standard output is for rows alone, and a warning, as of a kernel without huge pages, makes cron mail.
  -Xlog:disable -Xlog:all=error:stderr -XX:+DisplayVMOutputToStderr -XX:-PrintWarnings
)

# run_java MAIN_CLASS ARGUMENT...: NIGHTJAR_OPTS come after `options`, so that they win.
run_java() {
  local user_options
  read -r -d '' -a user_options <<<"${NIGHTJAR_OPTS-}" || true
  exec "$java" "${COMMON_OPTIONS[@]}" "${options[@]}" ${user_options[@]+"${user_options[@]}"} \
    -cp "$installed/lib/*" "$@"
}

launch() {
  local argument options
  quiet=
  for argument in "$@"; do
    [[ $argument != --quiet ]] || quiet=yes
  done
  prepare cli runtime stages catalog compiler scheduler cli
  options=("-XX:SharedArchiveFile=$installed/classes.jsa" -XX:+UseTransparentHugePages)
  # The JVM refuses two collectors, and warns of a heap too large for compressed pointers.
  [[ ${NIGHTJAR_OPTS-} =~ -XX:\+Use[A-Za-z0-9]+GC([[:space:]]|$) ]] || options+=(-XX:+UseParallelGC)
  [[ ${NIGHTJAR_OPTS-} =~ -Xmx|MaxHeapSize ]] ||
    options+=(-XX:MaxRAMPercentage=50 -XX:InitialRAMPercentage=5 -XX:+UseCompressedOops)
  run_java "$@"
}

launch_dev_cluster() {
  local options=(-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1)
  quiet=
  prepare devcluster devcluster
  run_java io.nightjar.devcluster.DevCluster "$@"
}

# launch_tool MAIN_CLASS ARGUMENT...: a tool of the `it` module. NIGHTJAR_OPTS are not for it.
launch_tool() {
  quiet=
  prepare it runtime stages catalog compiler scheduler cli it
  exec "$java" "${COMMON_OPTIONS[@]}" -cp "$installed/lib/*" "$@"
}
