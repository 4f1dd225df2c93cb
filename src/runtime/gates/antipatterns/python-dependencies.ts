import { PYTHON_MANIFEST, possibleRequirements } from "../../../ecosystem/manifests/python.ts";
import { foldersUp, joinPath, nameOf } from "../../../ecosystem/paths.ts";
import { allFolders, filesIn, filesNamed, perTree, type Tree } from "../../../ecosystem/tree.ts";
import { refuseNul } from "../../../project/text.ts";
import { wordsIn } from "../../source/blocks.ts";

/** The standard library of Python 3.9 to 3.14, and the tools that come with it. */
const STANDARD = `
  abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect
  builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
  compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses
  datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp
  fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib
  heapq hmac html http imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache
  locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc
  nis nntplib nt ntpath numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pip pipes
  pkg_resources pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr
  pydoc pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors
  setuptools shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
  sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig
  syslog tabnanny tarfile telnetlib tempfile termios test textwrap threading time timeit tkinter token tokenize
  tomllib trace traceback tracemalloc tty turtle types typing unicodedata unittest urllib uu uuid venv warnings wave
  weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo
`;

const STANDARD_MODULES = wordsIn(STANDARD);

/** Modules whose name is no part of their distribution's, and modules that a framework's users take from it. */
const BROUGHT_BY: Record<string, string> = {
  pillow: "PIL",
  opencv: "cv2",
  scikitlearn: "sklearn",
  scikitimage: "skimage",
  beautifulsoup: "bs4",
  pymupdf: "fitz",
  pymongo: "bson gridfs",
  mysqlclient: "MySQLdb",
  protobuf: "google",
  pywin32: "win32api win32com win32con pywintypes",
  pygobject: "gi",
  matplotlib: "mpl_toolkits numpy",
  pandas: "numpy dateutil",
  boto3: "botocore",
  requests: "urllib3 certifi",
  celery: "kombu",
  pydantic: "typing_extensions annotated_types pydantic_core",
  fastapi: "starlette pydantic anyio typing_extensions",
  sqlmodel: "sqlalchemy pydantic",
  flask: "werkzeug jinja2 click markupsafe itsdangerous",
  django: "asgiref",
  wagtail: "django modelcluster taggit treebeard PIL willow rest_framework django_filters",
};

function squash(name: string): string {
  return name.toLowerCase().replace(/[-_.]/g, "");
}

const declaredIn = perTree((tree, folder) =>
  [...filesIn(tree, folder), ...filesIn(tree, joinPath(folder, "requirements"))]
    .filter((file) => PYTHON_MANIFEST.test(file))
    .flatMap((file) => {
      const text = tree.read(file) ?? "";
      refuseNul(text, file);
      return possibleRequirements(text, file);
    })
    .map(squash),
);

/** PyYAML has yaml, djangorestframework has rest_framework, and django-filter has django_filters. */
function provides(distribution: string, module: string): boolean {
  const name = squash(module);
  if (name.length < 3 ? distribution.startsWith(name) : distribution.includes(name.replace(/(?<=.{4})s$/, "")))
    return true;

  return Object.entries(BROUGHT_BY).some(
    ([by, modules]) => distribution.startsWith(by) && modules.split(" ").includes(module),
  );
}

/** Tests and scripts add folders to sys.path in ways that only running them would show. */
const existsInRepository = perTree(
  (tree, module) =>
    filesNamed(tree, `${module}.py`).length > 0 || [...allFolders(tree)].some((folder) => nameOf(folder) === module),
);

export function undeclaredInPython(specifier: string, folder: string, tree: Tree): string | undefined {
  const [module = ""] = specifier.split(".");
  if (!/^[A-Za-z]/.test(module) || STANDARD_MODULES.has(module)) return undefined;

  const declared = foldersUp(folder).flatMap((above) => declaredIn(tree, above));
  if (declared.length === 0 || declared.some((distribution) => provides(distribution, module))) return undefined;
  return existsInRepository(tree, module) ? undefined : module;
}
