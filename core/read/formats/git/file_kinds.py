"""What kind of file a path names."""

import re
from dataclasses import dataclass
from fnmatch import translate

from ....base.memo import lazy


@dataclass(frozen=True)
class Rule:
    """Each field is a list with spaces between. A path fits if any one entry does."""

    kind: str
    folders: str = ""
    """Anywhere in the path."""
    names: str = ""
    """Shell patterns. Capitals count only in a pattern that has some."""
    extensions: str = ""

    def fits(self, folders: list[str], name: str, extension: str) -> bool:
        return (
            extension in self._extensions
            or not self._folders.isdisjoint(folders)
            or self._names.match(name) is not None
        )

    @lazy
    def _folders(self) -> frozenset[str]:
        return frozenset(self.folders.split())

    @lazy
    def _extensions(self) -> frozenset[str]:
        return frozenset(self.extensions.split())

    @lazy
    def _names(self) -> re.Pattern[str]:
        patterns = [f"(?{'i' * p.islower()}:{translate(p)})" for p in self.names.split()]
        return re.compile("|".join(patterns) or "(?!)")


_LOCK_FILES = Rule(
    "build",
    names="*-lock.json *-lock.yaml *.lock.json *.lock.hcl npm-shrinkwrap.json pylock*.toml "
    "go.sum go.work.sum package.resolved",
    extensions="lock lockb lockfile",
)

# The first rule that fits decides.
_RULES = (
    _LOCK_FILES,
    Rule(
        "test",
        folders="test tests testing testdata __tests__ __mocks__ __snapshots__ spec e2e cypress "
        "androidtest unittests",
        names="test_*.* *_test.* *_tests.* *_unittest.* *.test.* *.spec.* *_spec.rb *Test.* "
        "*Tests.* test.* tests.* conftest.py",
        extensions="t feature bats",
    ),
    Rule(
        "CI",
        folders=".circleci .buildkite .ci",
        names=".travis.yml .gitlab-ci.yml jenkinsfile azure-pipelines*.yml *appveyor.yml "
        "bitbucket-pipelines.yml .drone.yml .cirrus.yml",
    ),
    Rule(
        "build",
        names="makefile makefile.am makefile.in gnumakefile cmakelists.txt configure meson.build "
        "BUILD WORKSPACE justfile dockerfile dockerfile.* containerfile docker-compose*.y*ml "
        "setup.py setup.cfg pyproject.toml requirements*.txt constraints*.txt pipfile tox.ini "
        "noxfile.py manifest.in environment.y*ml package.json pnpm-workspace.yaml tsconfig*.json "
        "webpack.* vite.config.* rollup.config.* gulpfile.* gruntfile.* cargo.toml build.rs go.mod "
        "pom.xml build.xml *.gradle.kts gradle*.properties gradlew* gemfile rakefile composer.json "
        "mix.exs pubspec.yaml package.swift podfile DESCRIPTION NAMESPACE stack.yaml .gitmodules",
        extensions="mk cmake ac m4 bazel bzl gradle sbt csproj fsproj vbproj vcxproj sln props "
        "targets gemspec podspec pbxproj cabal nix",
    ),
    Rule(
        "translation",
        folders="locale locales translations",
        extensions="po pot mo xlf xliff arb strings ftl",
    ),
    Rule(
        "docs",
        folders="doc docs documentation man",
        names="readme license licence license-* copying notice authors contributors changelog "
        "changes news install todo mkdocs.yml",
        extensions="md mdx markdown rst adoc asciidoc txt tex rdoc rd pod org texi pdf docx",
    ),
    Rule(
        "code",
        extensions="py pyi pyx ipynb r rmd jl c h cc cpp cxx hh hpp hxx cu m mm cs fs vb java kt "
        "kts scala groovy clj cljs go rs zig nim d swift dart js jsx mjs cjs ts tsx mts vue svelte "
        "astro html htm css scss sass less erb jinja j2 hbs twig cshtml razor xaml jsp php rb pl "
        "pm lua tcl ex exs erl hrl hs ml mli elm el lisp scm vim sh bash zsh fish ps1 bat cmd sql "
        "proto graphql f f90 pas s asm v sv vhd sol glsl",
    ),
    Rule(
        "asset",
        extensions="png jpg jpeg gif svg ico icns webp bmp psd ttf otf woff woff2 eot mp3 wav ogg "
        "mp4 webm mov",
    ),
    Rule("data", folders="data", extensions="csv tsv jsonl parquet xls xlsx sqlite db npy h5 dat"),
    Rule(
        "config",
        names=".* codeowners",
        extensions="json jsonc yaml yml toml ini cfg conf config properties xml plist env tf hcl",
    ),
)
_WORKFLOWS = re.compile(r"\.(github|gitea|forgejo)/(workflows|actions)/")
_OTHER = "other"

KINDS = ("code", "test", "docs", "build", "CI", "config", "translation", "data", "asset", _OTHER)
"""In the order that the events of one commit take."""


def file_kind(path: str) -> str:
    if _WORKFLOWS.match(path):
        return "CI"
    parts = _split(path)
    return next((rule.kind for rule in _RULES if rule.fits(*parts)), _OTHER)


def _split(path: str) -> tuple[list[str], str, str]:
    folder, _, name = path.rpartition("/")
    _, dot, extension = name.rpartition(".")
    return folder.lower().split("/"), name, extension.lower() if dot else ""


_NOT_OWN = Rule(
    "",
    folders="vendor vendors vendored _vendor third_party third-party thirdparty 3rdparty external "
    "node_modules bower_components site-packages pods dist generated __generated__ __snapshots__",
    names="*.min.js *.min.css *.js.map *.css.map *.bundle.js *_pb2.py *_pb2_grpc.py *.pb.go "
    "*.pb.cc *.pb.h *.generated.* *_generated.* *.gen.* *.g.dart *.designer.cs *.snap *.pyc",
)


def is_written_here(path: str) -> bool:
    """False for a lock file, and for what is generated or copied from another project."""
    parts = _split(path)
    return not (_NOT_OWN.fits(*parts) or _LOCK_FILES.fits(*parts))
