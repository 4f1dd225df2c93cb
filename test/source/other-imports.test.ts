import { expect, test } from "vitest";
import { edges, empty } from "./support.ts";

test("Python: packages, submodules, relative imports and the src layout", () => {
  const files = {
    ...empty("pyproject.toml src/shop/__init__.py src/shop/db/__init__.py src/shop/db/users.py src/shop/api/json.py"),
    "src/shop/api/__init__.py": "",
    "tests/test_a.py": "import shop.db.users",
    "src/shop/api/a.py": `"""
import no
"""
import json, shop.db as db  # import no
from shop.db import (
    users,  # import no
    connect,
)
from . import json
from ..db.users import find as f
from .gone import x
from shop.gone import x
text = "from no import no"; __import__("no")`,
  };

  expect(edges("tests/test_a.py", files)).toEqual(["shop.db.users -> src/shop/db/users.py"]);
  expect(edges("src/shop/api/a.py", files)).toEqual([
    "json -> external",
    "shop.db -> src/shop/db/__init__.py",
    "shop.db.users -> src/shop/db/users.py",
    "shop.db.connect -> src/shop/db/__init__.py",
    ".json -> src/shop/api/json.py",
    "..db.users.find -> src/shop/db/users.py",
    ".gone.x -> missing",
    "shop.gone.x -> missing",
  ]);
});

test("Go: packages of the repository's modules", () => {
  const files = {
    ...empty("api/db/a.go api/db/b.go api/db/a_test.go lib/text.go"),
    "api/go.mod": "module example.com/shop // ours",
    "lib/go.mod": "module example.com/shop/lib",
    "api/main.go": `package main
import "fmt"
import (
  store "example.com/shop/db" // "no"
  // "no"
  _ "example.com/shop/lib"
  "example.com/shopping/db"
)
var text = \`import "no"\``,
  };

  expect(edges("api/main.go", files)).toEqual([
    "fmt -> external",
    "example.com/shop/db -> api/db/a.go api/db/b.go",
    "example.com/shop/lib -> lib/text.go",
    "example.com/shopping/db -> external",
  ]);
});

test("Rust: crate, super, self, groups, written-out paths and workspace crates", () => {
  const files = {
    ...empty("app/src/main.rs app/src/db/mod.rs app/src/db/users.rs app/src/api.rs app/src/api/b.rs"),
    ...empty("app/src/api/a/c.rs core/src/lib.rs core/src/money.rs"),
    "core/Cargo.toml": '[package]\nname = "shop-core"',
    "app/src/api/a.rs": `use crate::db::{self, users::{User as U}};
use super::b::*; // use no::no;
pub use self::c::C;
use shop_core::money::Money;
fn f<'a>(_: &'a str) { db::open(r#"use no::no;"#); sqlx::query("use no::no;"); }
mod inner { use super::super::b; }
#[cfg(test)]
mod tests { use no::no; }`,
  };

  expect(edges("app/src/api/a.rs", files)).toEqual([
    "crate::db -> app/src/db/mod.rs",
    "crate::db::users::User -> app/src/db/users.rs",
    "super::b::* -> app/src/api/b.rs",
    "self::c::C -> app/src/api/a/c.rs",
    "shop_core::money::Money -> core/src/money.rs",
    "sqlx::query -> external",
    "self::super::b -> app/src/api/b.rs",
  ]);
});

test("Java: classes, static members and wildcards", () => {
  const files = {
    "src/com/shop/db/Users.java": "package com.shop.db; class Users {}",
    "src/com/shop/db/List.java": "package com.shop.db; class List {}",
    "src/com/shop/A.java": `import com.shop.db.Users;
import static com.shop.db.Users.find;
import com.shop.db.*;
import java.util.Map; // import no.No;
class A { String text = """
import no.No;
"""; }`,
  };

  expect(edges("src/com/shop/A.java", files)).toEqual([
    "com.shop.db.Users -> src/com/shop/db/Users.java",
    "com.shop.db.Users.find -> src/com/shop/db/Users.java",
    "com.shop.db.* -> src/com/shop/db/Users.java",
    "java.util.Map -> external",
  ]);
});

test("Kotlin: top-level definitions, in folders that leave out the root package", () => {
  const files = {
    "src/db/Queries.kt": "package com.shop.db\nfun <T> Table.findAll() {}\nclass Users",
    "src/A.kt": `import com.shop.db.findAll as all
import com.shop.db.Users
import org.other.db.Users
/* /* */ import no.No */ val text = "import no.No"`,
  };

  expect(edges("src/A.kt", files)).toEqual([
    "com.shop.db.findAll -> src/db/Queries.kt",
    "com.shop.db.Users -> src/db/Queries.kt",
    "org.other.db.Users -> external",
  ]);
});

test("C#: a namespace leads to the files whose types are used", () => {
  const files = {
    "Shop.Data/Users.cs": "namespace Shop.Data; class Users {}",
    "Shop.Data/Orders.cs": "namespace Shop.Data { class Orders {} }",
    "Web/A.cs": `using System.Data;
global using Shop.Data;
using static Shop.Data.Users; // using No.No;
class A { void F() { using var no = Open(@"using No.No;"); using (no) {} } }`,
  };

  expect(edges("Web/A.cs", files)).toEqual([
    "System.Data -> external",
    "Shop.Data -> Shop.Data/Users.cs",
    "Shop.Data.Users -> Shop.Data/Users.cs",
  ]);
});

test("PHP: PSR-4 classes, groups and names written from the root", () => {
  const files = {
    "src/Db/Users.php": "<?php namespace Acme\\Shop\\Db; class Users {}",
    "src/Request.php": "<?php namespace Acme\\Shop; class Request {}",
    "src/A.php": String.raw`use No\No; <?php
use Acme\Shop\{Db\Users as U, Request};
use Illuminate\Http\Request as R; # use No\No;
class A { use Loggable; function f() { return function () use ($no) { new \Acme\Shop\Db\Users('use No\No;'); }; } }`,
  };

  expect(edges("src/A.php", files)).toEqual([
    "Acme\\Shop\\Db\\Users -> src/Db/Users.php",
    "Acme\\Shop\\Request -> src/Request.php",
    "Illuminate\\Http\\Request -> external",
    "Acme\\Shop\\Db\\Users -> src/Db/Users.php",
  ]);
});

test("Ruby: require, require_relative and autoload", () => {
  const files = {
    ...empty("lib/shop/users.rb lib/shop/json.rb app/b.rb"),
    "app/a.rb": `require "shop/users" # require "no"
require 'json'
require_relative "b"
autoload :Users, "shop/users"
params.require("no")
text = <<~TEXT
  require "no"
TEXT`,
  };

  expect(edges("app/a.rb", files)).toEqual([
    "shop/users -> lib/shop/users.rb",
    "json -> external",
    "./b -> app/b.rb",
    "shop/users -> lib/shop/users.rb",
  ]);
});

test("Dart: package and relative imports", () => {
  const files = {
    ...empty("app/lib/db/users.dart app/lib/ui/b.dart"),
    "app/pubspec.yaml": "name: shop",
    "app/lib/ui/a.dart": `import 'package:shop/db/users.dart' as db; // import 'no.dart';
import 'dart:io';
import 'package:http/http.dart';
export "b.dart";
const text = "import 'no.dart';";`,
  };

  expect(edges("app/lib/ui/a.dart", files)).toEqual([
    "package:shop/db/users.dart -> app/lib/db/users.dart",
    "dart:io -> external",
    "package:http/http.dart -> external",
    "b.dart -> app/lib/ui/b.dart",
  ]);
});

test("Swift: modules", () => {
  const files = {
    "Sources/Store/Users.swift": "",
    "Sources/App/A.swift": `import Foundation // import No
@testable import struct Store.Users
let text = #"""
import No
"""#`,
  };

  expect(edges("Sources/App/A.swift", files)).toEqual([
    "Foundation -> external",
    "Store.Users -> Sources/Store/Users.swift",
  ]);
});
