# Sets `query` to the options of `atlas` for the table NAME, or fails.
query_of() {
  case $1 in
    least-area) query=(--contest --minimize area) ;;
    least-side) query=(--contest --minimize side) ;;
    contest-30x30) query=(--contest --board 30 --minimize obstacles) ;;
    fewest-obstacles) query=(--contest --minimize obstacles) ;;
    fewest-obstacles-*x*) query=(--spectrum --board "${1##*-}" --minimize obstacles) ;;
    fewest-squares-*x*) query=(--spectrum --board "${1##*-}" --minimize squares) ;;
    *) return 1 ;;
  esac
}
