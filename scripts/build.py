"""Build the layer or a function for `sam build`: build.py layer|function|keeper FOLDER"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = ROOT / ".tools/uv/bin/uv"
RUNTIME = "3.13"
_FUNCTIONS = {"function": "functions/api", "keeper": "functions/keeper"}
_NOT_SHIPPED = shutil.ignore_patterns("__pycache__", "web")
_UNUSED_POWERTOOLS = ("batch", "data_masking", "feature_flags", "idempotency", "kafka", "parser", "streaming")


def runtime_python() -> str | None:
    """The Python that the function runs on, if this machine has it. uv cannot see through pyenv's shims."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    folders = [*map(str, pyenv.glob(f"versions/{RUNTIME}.*/bin")), os.environ["PATH"]]
    found = subprocess.run(
        [UV, "python", "find", "--no-project", RUNTIME],
        env=os.environ | {"PATH": os.pathsep.join(folders)},
        capture_output=True,
        text=True,
    )
    return found.stdout.strip() or None


def build_layer(folder: Path, python: str) -> None:
    target = folder / "python"
    install = f"pip install --quiet --python-version {RUNTIME} --python-platform aarch64-manylinux_2_34"
    pins = ["--only-binary", ":all:", "--require-hashes", "-r", str(ROOT / "requirements/layer.txt")]
    subprocess.run([UV, *install.split(), *pins, "--python", python, "--target", target], check=True)
    shutil.copytree(
        ROOT / "layers/matcher/maycrawl",
        target / "maycrawl",
        ignore=shutil.ignore_patterns("__pycache__", "cli", "integrations", "__main__.py"),
    )
    shutil.copytree(ROOT / "layers/matcher/maycrawl_stack", target / "maycrawl_stack", ignore=_NOT_SHIPPED)
    # botocore describes every AWS service, which is three quarters of the layer.
    services = [path for path in (target / "botocore/data").iterdir() if path.is_dir()]
    for path in (target / "bin", target / "boto3/data", *services):
        if path.name not in ("apigatewayv2", "cloudwatch", "dynamodb", "sns"):
            shutil.rmtree(path)
    for path in target.glob("packaging*"):  # lazy_loader imports it only for `require=`, which is not used.
        shutil.rmtree(path)
    for name in _UNUSED_POWERTOOLS:
        shutil.rmtree(target / "aws_lambda_powertools/utilities" / name)
    for path in target.glob("aws_lambda_powertools/**/swagger-ui*"):  # /docs is a page of our own.
        path.unlink()


def main(what: str, folder: Path) -> None:
    if not runtime_python():
        subprocess.run([UV, "python", "install", "--no-bin", RUNTIME])
    python = runtime_python() or sys.exit(f"Python {RUNTIME} is needed, to compile for the Lambda runtime.")
    if what == "layer":
        build_layer(folder, python)
    else:
        shutil.copytree(ROOT / _FUNCTIONS[what], folder, ignore=_NOT_SHIPPED, dirs_exist_ok=True)
    # Lambda's folders are read-only and SAM dates every file 1980, so the bytecode must not be checked.
    compile_all = ["-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", "-s", folder, folder]
    subprocess.run([python, *map(str, compile_all)], check=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
