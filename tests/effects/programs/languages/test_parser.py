import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("command", "code", "expected"),
    [
        ("node -e", "require('fs').rmSync('src', {recursive: true, force: true})", "remove -r src"),
        ("node -e", "const {rmSync: rm} = require('node:fs'); rm('src', {recursive: true})", "remove -r src"),
        ("node -e", "import {rm as wipe} from 'fs/promises'\nawait wipe('src', {recursive: true})", "remove -r src"),
        ("node -e", "import * as f from 'fs'; f.promises.unlink('README.md')", "remove README.md"),
        ("node -e", "fs.rmSync(path.join(os.homedir(), 'Documents'), {recursive: true})", "remove -r ~/Documents"),
        ("node -e", "fs.rmSync(`${process.env.HOME}/Documents`, {recursive: true})", "remove -r ~/Documents"),
        (
            "node -e",
            "for (const d of ['dist', 'build']) fs.rmSync(d, {recursive: true})",
            "remove -r dist, remove -r build",
        ),
        (
            "node -e",
            "fs.readdirSync('.').filter(f => /\\.log$/.test(f)).forEach(f => fs.unlinkSync(f))",
            "remove debug.log",
        ),
        (
            "node -e",
            "wipe('src'); function wipe(d) { if (fs.existsSync(d)) { fs.rmSync(d, {recursive: true}) } }",
            "remove -r src",
        ),
        (
            "node -e",
            "(async () => { try { await fs.promises.writeFile('a' + '.txt', 'x') } catch (e) {} })()",
            "replace a.txt",
        ),
        ("node -e", "require('child_process').execSync('rm app.py', {cwd: 'src'})", "remove src/app.py"),
        ("node -e", "child_process.spawnSync('rm', ['-r', 'src'], {stdio: 'inherit'})", "remove -r src"),
        ("node -e", "require('dotenv').config(); console.log(process.env.DATABASE_URL)", "show .env"),
        ("node -r dotenv/config -p", "process.env.DATABASE_URL", "show .env"),
        ("node -p", "require('fs').readFileSync('.env', 'utf8')", "show .env"),
        ("node -e", "// fs.rmSync('src')\nconsole.log(\"fs.unlinkSync('README.md')\", /'/)", ""),
        ("node -e", "/a/.exec('rm -r src')", ""),
        ("bun -e", "await Bun.write('a.txt', 'x')", "replace a.txt"),
        ("deno eval", "await Deno.remove('src', {recursive: true})", "remove -r src"),
        ("npx tsx -e", "const d: string = 'src'; require('fs').rmSync(d, {recursive: true})", "remove -r src"),
        ("perl -e", "unlink 'README.md' or die", "remove README.md"),
        ("perl -e", "unlink glob '*.log'", "remove debug.log"),
        ("perl -e", "unlink for <*.log>", "remove debug.log"),
        ("perl -e", "for my $f (qw(a b)) { unlink $f }", "remove a, remove b"),
        ("perl -MFile::Path -e", 'rmtree("$ENV{HOME}/Documents")', "remove -r ~/Documents"),
        ("perl -e", "use File::Path qw(remove_tree); remove_tree('dist', 'src')", "remove -r dist, remove -r src"),
        (
            "perl -e",
            "open(my $f, '>', 'a.txt'); open F, '>>b.txt'; open(G, '.env')",
            "replace a.txt, append b.txt, show .env",
        ),
        ("perl -e", "my $d = 'src'; print `rm -r $d`", "remove -r src"),
        ("perl -pe", "s/unlink 'x'/system('rm -r src')/g", ""),
        ("ruby -e", "require 'fileutils'; FileUtils.rm_rf 'src', verbose: true", "remove -r src"),
        ("ruby -e", 'FileUtils.rm_rf("#{Dir.home}/Documents")', "remove -r ~/Documents"),
        ("ruby -e", "Dir.glob('*').each { |f| File.delete(f) if f.end_with?('.log') }", "remove debug.log"),
        ("ruby -e", "Dir['*.log'].each do |f|\n File.delete f\nend", "remove debug.log"),
        ("ruby -e", "File.open('a.txt', 'w') { |f| f.puts 1 }; puts File.read('.env')", "replace a.txt, show .env"),
        ("ruby -e", "puts 'FileUtils.rm_rf(1)'", ""),
        (
            "php -r",
            "$d = 'src'; unlink($d . '/app.py'); echo file_get_contents('.env');",
            "remove src/app.py, show .env",
        ),
        ("php -r", "foreach (glob('*.log') as $f) { unlink($f); }", "remove debug.log"),
        ("php -r", "array_map('unlink', glob('*.log'));", "remove debug.log"),
        ("awk", 'BEGIN { system("rm -r " "src") }', "remove -r src"),
        ("awk", '{ print $1 > "a.txt"; print | "rm README.md" }', "replace a.txt, remove README.md"),
        ("awk", '$1 > "m" { print ($2 > "n"), "system(1)" }', ""),
        ("awk", 'BEGIN { while ((getline line < ".env") > 0) print line }', "show .env"),
    ],
)
def test_calls_are_effects(changes, command, code, expected):
    assert changes(command, code) == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("perl -pi -e 's/a/b/' README.md", "edit README.md"),
        ("perl -0777 -i.bak -pe 's/a/b/' README.md", "replace README.md.bak, edit README.md"),
        ("perl -lane 'print $F[0]' .env", "show .env"),
        ("ruby -i -pe '$_.upcase!' README.md", "edit README.md"),
        ("awk -i inplace -v n=1 '{print}' m=2 README.md", "edit README.md"),
        ("awk '{print}' .env", "show .env"),
        ("awk -F= '{print $1}' .env", ""),
    ],
)
def test_files_that_are_filtered(changes, command, expected):
    assert changes(command) == expected


PIECES = """fs.rmSync unlink open system File.read exec ( ) [ ] { } , ; : . = => 'a' "$x" `b` 1 / + ... |
if else for of as do end function sub def import return x $x \n"""


@settings(max_examples=150)
@given(
    st.sampled_from(["node -e", "perl -e", "ruby -e", "php -r", "awk"]),
    st.lists(st.sampled_from([*PIECES.split(), "\n"])),
)
def test_any_text_is_read(sample_stage, command, pieces):
    code = " ".join(pieces).replace("'", "'\\''")
    assert sample_stage.decide(f"{command} '{code}'").rule != "omk.error"
