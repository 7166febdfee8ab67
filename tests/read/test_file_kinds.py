import pytest

from core.read.formats.git.file_kinds import file_kind


@pytest.mark.parametrize(
    ("kind", "paths"),
    {
        "code": "latest.py src/Contest.java license.go build/tool.py history.rs web/App.tsx",
        "test": "pkg/a_test.go src/test/A.java web/a.spec.ts FooTests.cs tests/data/a.csv",
        "docs": "README README.md docs/conf.py LICENSE-MIT man/a.Rd",
        "build": "requirements-dev.txt CMakeLists.txt web/package-lock.json Cargo.toml a.csproj",
        "CI": ".github/workflows/test.yml .gitlab-ci.yml Jenkinsfile",
        "config": ".gitignore app/settings.yaml",
        "other": "bin/build t a.unknown",
    }.items(),
)
def test_kinds_of_file(kind, paths):
    assert {path: file_kind(path) for path in paths.split()} == dict.fromkeys(paths.split(), kind)
