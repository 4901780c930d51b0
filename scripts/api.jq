# One line for each public function, type, field and constant in clang's JSON syntax tree.
def public: (.name // "") | test("^(tl|TL)_[^_]");
def spelling: .type.qualType | gsub("\\((unnamed|anonymous)[^)]*\\)"; "{...}");
def children($kind): [.inner[]? | select(.kind == $kind)];

# A field's position is part of the promise, since initialisers may be positional.
def fields($owner):
  (children("FieldDecl") | to_entries[] | select(.value.name // "" | startswith("tl__") | not)
    | "field \($owner).\(.value.name // "") #\(.key): \(.value | spelling)"),
  (children("RecordDecl") | to_entries[] | .key as $at | .value | fields("\($owner).{\($at)}"));

def constants:
  foreach children("EnumConstantDecl")[] as $constant ({value: -1};
    {name: $constant.name,
     value: ((first($constant | .. | objects | select(.kind == "ConstantExpr") | .value | tonumber)) // .value + 1)})
  | select(public) | "constant \(.name) = \(.value)";

def owned_record: first(.. | objects | .ownedTagDecl.id // empty) // null;

(.inner | map(select(.kind == "RecordDecl")) | INDEX(.id)) as $records
| .inner[]
| if .kind == "EnumDecl" then constants
  elif public | not then empty
  elif .kind == "FunctionDecl" then "function \(.name): \(spelling)"
  elif .kind == "VarDecl" then "variable \(.name): \(spelling)"
  elif .kind == "RecordDecl" then fields(.name)
  elif .kind == "TypedefDecl" then
    "type \(.name): \(spelling)",
    (.name as $name | $records[owned_record // ""] // empty | select(.name == null) | fields($name))
  else empty end
