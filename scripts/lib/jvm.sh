# shellcheck shell=sh
# The JVM settings of a server, for ./sameworld, scripts/java and the benchmarks. docs/server.md says when to choose others.

: "${java:?}"

# Puts them in front of JAVA_OPTS, where the later of two settings holds.
use_server_settings() {
  # Each compiler thread keeps megabytes, and a large machine would start a dozen.
  settings='-XX:CICompilerCount=2 -Dio.netty.jfr.enabled=false'

  # The JVM refuses two collectors, and a file of options may name one.
  case " ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_OPTS:-} ${_JAVA_OPTIONS:-} $* " in
    *-XX:+UseSerialGC* | *-XX:+UseParallelGC* | *-XX:+UseG1GC* | *-XX:+UseZGC* | *-XX:+UseShenandoahGC* | *-XX:+UseEpsilonGC*) ;;
    *' @'* | *-XX:Flags=* | *-XX:VMOptionsFile=*) ;;
    # The young generation has no fixed size, so it grows with the world.
    *-Xms* | *-Xmn* | *NewSize=* | *-XX:InitialHeapSize=* | *-XX:InitialRAMPercentage=*) settings="$settings -XX:+UseSerialGC" ;;
    *) settings="$settings -XX:+UseSerialGC -Xms24m" ;;
  esac

  # glibc keeps what the compiler has freed, in up to eight arenas a processor. Only some JDKs can hand it back.
  export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}"
  trim=-XX:TrimNativeHeapInterval=5000
  if complaint=$(JAVA_TOOL_OPTIONS='' JDK_JAVA_OPTIONS='' "$java" $trim -version 2>/dev/null) && [ -z "$complaint" ]; then
    settings="$settings $trim"
  fi

  JAVA_OPTS="$settings ${JAVA_OPTS:-}"
}
