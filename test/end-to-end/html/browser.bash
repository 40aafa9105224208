# shellcheck shell=bash
# browse [ARGUMENTS...] < SCRIPT: runs a Python script that has `page`, a Page,
# and `expect`. See browser.py. Starting a browser is slow, so a test does it once.
# shellcheck disable=SC2120 # The arguments are optional.
browse() {
  /usr/bin/python3 -B "$ROOT/test/end-to-end/html/browser.py" "$@"
}

# report_project FUNCTIONS: writes report/ for widget/main.c and four files of that
# many functions each: widget/{core,net}/{a,b}.c. A function has three lines, of
# which the second never runs. In net/b.c, only the first function is called.
report_project() {
  local file name calls=''
  mkdir -p widget/{core,net}
  for file in {core,net}/{a,b}; do
    name=${file/\//_}
    seq "$1" | sed "s/.*/int ${name}_&(int x) { if (x < 0)\n  return -1;\n  return x; }/" > "widget/$file.c"
    calls+=$(seq "$([[ $file == net/b ]] && echo 1 || echo "$1")" | sed "s/.*/${name}_&(1);/" | xargs)
  done
  printf '#include "%s.c"\n' {core,net}/{a,b} > widget/main.c
  echo "int main(void) { $calls }" >> widget/main.c
  profcc widget/main.c -o program
  ./program
  profread html --by=work -o report
}
