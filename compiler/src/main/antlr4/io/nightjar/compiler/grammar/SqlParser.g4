// Spark SQL's and HiveQL's statements. The tokens come from parse.Tokenizer.
//
// Every start pays for the parser's first predictions, so the rules share their prefixes and decide
// on a token or two. Operators are flat lists: the builders apply precedence.
parser grammar SqlParser;

tokens {
  // Each token before WORD is a keyword, spelled as its name.
  ADD, ALL, ALTER, ANALYZE, AND, ANTI, ANY, ARRAY, AS, ASC, BETWEEN, BOTH, BUCKET, BUCKETS, BY,
  CACHE, CASCADE, CASE, CAST, CHANGE, CLEAR, CLUSTER, CLUSTERED, CODEGEN, COLLECTION, COLUMN,
  COLUMNS, COMMENT, COMPUTE, CONSTRAINT, COST, CREATE, CROSS, CUBE, CURRENT, DATA, DATABASE,
  DATABASES, DATE, DBPROPERTIES, DEFAULT, DEFINED, DELIMITED, DESC, DESCRIBE, DIRECTORY, DISABLE,
  DISTINCT, DISTRIBUTE, DIV, DROP, ELSE, END, ENFORCED, ESCAPE, ESCAPED, EXCEPT, EXCLUDE, EXISTS,
  EXPLAIN, EXTENDED, EXTERNAL, FALSE, FIELDS, FILTER, FIRST, FOLLOWING, FOR, FOREIGN, FORMAT,
  FORMATTED, FROM, FULL, FUNCTIONS, GLOBAL, GROUP, GROUPING, HAVING, IF, IGNORE, ILIKE, IN, INCLUDE,
  INNER, INPATH, INPUTFORMAT, INSERT, INTERSECT, INTERVAL, INTO, IS, ITEMS, JOIN, KEY, KEYS, LAST,
  LATERAL, LAZY, LEADING, LEFT, LIKE, LIMIT, LINES, LOAD, LOCAL, LOCATION, MAP, MINUS, MSCK, NAME,
  NAMESPACE, NAMESPACES, NATURAL, NORELY, NOSCAN, NOT, NOVALIDATE, NULL, NULLS, OF, OFFSET, ON,
  OPTIONS, OR, ORDER, OUT, OUTER, OUTPUTFORMAT, OVER, OVERWRITE, PARTITION, PARTITIONED, PARTITIONS,
  PERCENT, PIVOT, PLACING, POSITION, PRECEDING, PRECISION, PRIMARY, PROPERTIES, PURGE, QUALIFY,
  QUERY, RANGE, RECOVER, RECURSIVE, REFERENCES, REFRESH, REGEXP, RELY, RENAME, REPAIR, REPEATABLE,
  REPLACE, RESPECT, RESTRICT, RIGHT, RLIKE, ROLLUP, ROW, ROWS, SCHEMA, SCHEMAS, SELECT, SEMI, SERDE,
  SERDEPROPERTIES, SET, SETS, SHOW, SOME, SORT, SORTED, STATISTICS, STORED, STRUCT, SYNC, SYSTEM,
  TABLE, TABLES, TABLESAMPLE, TBLPROPERTIES, TEMP, TEMPORARY, TERMINATED, THEN, TIME, TIMESTAMP,
  TIMESTAMP_LTZ, TIMESTAMP_NTZ, TO, TRAILING, TRIM, TRUE, TRUNCATE, TRY_CAST, UNBOUNDED, UNCACHE,
  UNION, UNIQUE, UNKNOWN, UNPIVOT, UNSET, USE, USING, VALUES, VIEW, VIEWS, WHEN, WHERE, WINDOW,
  WITH, WITHIN, ZONE,
  WORD, QUOTED_WORD, TIME_UNIT, STRING, BYTES, NUMBER,
  OPEN, CLOSE, OPEN_BRACKET, CLOSE_BRACKET, COMMA, DOT, COLON, DOUBLE_COLON, ARROW,
  PLUS_SIGN, MINUS_SIGN, ASTERISK, TILDE, BANG, EQUALS, LESS, GREATER, OPERATOR, STRAY
}

wholeStatement : statement EOF ;

wholeQuery : query EOF ;

wholeExpression : expression EOF ;

wholeSchema : (dataType | structField (COMMA structField)*) EOF ;

// Statements

statement
  : withClause? (insertTarget query | fromClause insertBranch+ | orderedQuery)  # dataStatement
  | EXPLAIN (EXTENDED | FORMATTED | COST | CODEGEN | ANALYZE)?? statement        # explain
  | CREATE (DATABASE | SCHEMA | NAMESPACE) ifNotExists? qualifiedName
    (comment | location | WITH (DBPROPERTIES | PROPERTIES) properties)*         # createDatabase
  | ALTER (DATABASE | SCHEMA | NAMESPACE) qualifiedName
    SET ((DBPROPERTIES | PROPERTIES) properties | location)                     # alterDatabase
  | DROP (DATABASE | SCHEMA | NAMESPACE) ifExists? qualifiedName
    (RESTRICT | CASCADE)?                                                       # dropDatabase
  | USE (DATABASE | SCHEMA | NAMESPACE)? qualifiedName                          # use
  | CREATE (OR REPLACE)? (TEMPORARY | TEMP)? EXTERNAL? TABLE ifNotExists? qualifiedName
    (LIKE source=qualifiedName | tableElements)? tableClause* (AS? query)?      # createTable
  | CREATE (OR REPLACE)? (GLOBAL? (TEMPORARY | TEMP))? VIEW ifNotExists? qualifiedName
    tableElements? tableClause* (AS query)?                                     # createView
  | DROP (TABLE | VIEW) ifExists? qualifiedName PURGE?                          # drop
  | ALTER (TABLE | VIEW) qualifiedName alteration                               # alter
  | MSCK? REPAIR TABLE qualifiedName ((ADD | DROP | SYNC) PARTITIONS)?          # repair
  | TRUNCATE TABLE? qualifiedName partitionSpec?                                # truncate
  | LOAD DATA LOCAL? INPATH string OVERWRITE? INTO TABLE qualifiedName
    partitionSpec?                                                              # load
  | SHOW (DATABASES | SCHEMAS | NAMESPACES) showPattern?                        # showDatabases
  | SHOW (TABLES | VIEWS) ((FROM | IN) qualifiedName)? showPattern?             # showTables
  | SHOW (ALL | SYSTEM)? FUNCTIONS showPattern?                                 # showFunctions
  | SHOW COLUMNS (FROM | IN) qualifiedName ((FROM | IN) identifier)?            # showColumns
  | SHOW PARTITIONS qualifiedName partitionSpec?                                # showPartitions
  | SHOW TBLPROPERTIES qualifiedName (OPEN propertyKey CLOSE)?                  # showProperties
  | SHOW CREATE TABLE qualifiedName                                             # showCreate
  | (DESCRIBE | DESC) (DATABASE | SCHEMA | NAMESPACE) EXTENDED? qualifiedName   # describeDatabase
  | (DESCRIBE | DESC) TABLE? (EXTENDED | FORMATTED)? tableName partitionSpec?
    identifier?                                                                 # describeTable
  | (DESCRIBE | DESC) QUERY? query                                              # describeQuery
  | CACHE LAZY? TABLE qualifiedName (OPTIONS properties)? (AS? query)?          # cache
  | (UNCACHE TABLE ifExists? | REFRESH TABLE?) qualifiedName                    # refresh
  | ANALYZE TABLE qualifiedName partitionSpec? COMPUTE STATISTICS
    (NOSCAN | FOR ALL? COLUMNS (identifier (COMMA identifier)*)?)?              # analyze
  | ANALYZE TABLES ((FROM | IN) qualifiedName)? COMPUTE STATISTICS NOSCAN?      # analyzeDatabase
  | (CLEAR CACHE | REFRESH string)                                              # clearCache
  | SET TIME ZONE (LOCAL | string)                                              # setTimeZone
  ;

insertTarget
  : INSERT (OVERWRITE | INTO) TABLE? qualifiedName (partitionSpec ifNotExists?)?
    (BY NAME | identifierList)?                                                 # tableTarget
  | INSERT OVERWRITE LOCAL? DIRECTORY string? tableClause*                      # directoryTarget
  ;

insertBranch : insertTarget selectClause lateralView* selectTail ordering ;

tableElements : OPEN tableElement (COMMA tableElement)* CLOSE ;

tableElement : tableConstraint | columnDefinition ;

// Keys are read and not enforced.
tableConstraint
  : (CONSTRAINT identifier)?
    ((PRIMARY KEY | UNIQUE) identifierList | FOREIGN KEY identifierList keyTarget) constraintState*
  ;

columnConstraint : (CONSTRAINT identifier)? (PRIMARY KEY | UNIQUE | keyTarget) constraintState* ;

keyTarget : REFERENCES qualifiedName identifierList? ;

constraintState : DISABLE | NOVALIDATE | RELY | NORELY | NOT ENFORCED ;

columnDefinition : identifier dataType? columnOption* ;

columnOption : NOT? NULL | DEFAULT arithmetic | comment | columnConstraint ;

tableClause
  : USING qualifiedName                                                         # provider
  | OPTIONS properties                                                          # optionsClause
  | TBLPROPERTIES properties                                                    # propertiesClause
  | PARTITIONED BY tableElements                                                # partitionedBy
  | CLUSTERED BY identifierList (SORTED BY OPEN sortItem (COMMA sortItem)* CLOSE)?
    INTO NUMBER BUCKETS                                                         # bucketing
  | ROW FORMAT DELIMITED delimiter*                                             # delimitedRows
  | ROW FORMAT SERDE string (WITH SERDEPROPERTIES properties)?                  # serdeRows
  | STORED AS (INPUTFORMAT input=string OUTPUTFORMAT string | identifier)       # storedAs
  | location                                                                    # locationClause
  | comment                                                                     # commentClause
  ;

delimiter
  : (FIELDS | COLLECTION ITEMS | MAP KEYS | LINES) TERMINATED BY string
  | ESCAPED BY string
  | NULL DEFINED AS string
  ;

alteration
  : RENAME TO qualifiedName                                                     # renameTable
  | ADD ifNotExists? newPartition (COMMA? newPartition)*                        # addPartitions
  | DROP ifExists? partitionSpec (COMMA partitionSpec)* PURGE?                  # dropPartitions
  | RECOVER PARTITIONS                                                          # recoverPartitions
  | partitionSpec RENAME TO partitionSpec                                       # renamePartition
  | partitionSpec? SET location                                                 # setLocation
  | ADD (COLUMN | COLUMNS) (tableElements | columnDefinition (COMMA columnDefinition)*)
    (CASCADE | RESTRICT)?                                                       # addColumns
  | (ALTER | CHANGE) COLUMN? identifier (comment | columnDefinition)            # changeColumn
  | SET TBLPROPERTIES properties                                                # setProperties
  | UNSET TBLPROPERTIES ifExists? OPEN propertyKey (COMMA propertyKey)* CLOSE   # unsetProperties
  | SET SERDEPROPERTIES properties                                              # setSerdeProperties
  | AS query                                                                    # redefineView
  ;

newPartition : partitionSpec location? ;

partitionSpec : PARTITION OPEN partitionValue (COMMA partitionValue)* CLOSE ;

partitionValue : identifier (operator operand)? ;

properties : OPEN property (COMMA property)* CLOSE ;

property : propertyKey EQUALS? (STRING | MINUS_SIGN? NUMBER | TRUE | FALSE) ;

propertyKey : STRING | qualifiedName ;

showPattern : LIKE? string ;

location : LOCATION string ;

comment : COMMENT string ;

ifExists : IF EXISTS ;

ifNotExists : IF NOT EXISTS ;

// Queries

query : withClause? orderedQuery ;

withClause : WITH RECURSIVE? commonTable (COMMA commonTable)* ;

commonTable : identifier identifierList? AS? OPEN query CLOSE ;

orderedQuery : queryTerm setStep* ordering ;

setStep : (UNION | INTERSECT | EXCEPT | MINUS) (ALL | DISTINCT)? queryTerm ;

ordering
  : (ORDER BY order+=sortItem (COMMA order+=sortItem)*)?
    (CLUSTER BY cluster=expressions)?
    (DISTRIBUTE BY distribute=expressions)?
    (SORT BY sort+=sortItem (COMMA sort+=sortItem)*)?
    windowClause?
    (LIMIT (ALL | limit=arithmetic (COMMA count=arithmetic)?))?
    (OFFSET offset=arithmetic)?
  ;

sortItem : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;

queryTerm
  : selectClause fromClause? lateralView* selectTail                            # select
  | fromClause (selectClause lateralView* selectTail)?                          # fromFirst
  | TABLE qualifiedName                                                         # wholeTable
  | VALUES expressions tableAlias?                                              # valuesQuery
  | OPEN query CLOSE                                                            # nestedQuery
  ;

selectClause : SELECT (ALL | DISTINCT)? selectItem (COMMA selectItem)* ;

selectItem : expression (AS (identifier | identifierList) | bareAlias)? ;

selectTail
  : (WHERE where=expression)? groupBy? (HAVING having=expression)? windowClause?
    (QUALIFY qualify=expression)?
  ;

groupBy
  : GROUP BY groupingElement (COMMA groupingElement)* (WITH (ROLLUP | CUBE) | groupingSets)?
  ;

// ROLLUP(...) and CUBE(...) are read as calls, and keys in parentheses as rows.
groupingElement : groupingSets | expression ;

groupingSets : GROUPING SETS OPEN groupingElement (COMMA groupingElement)* CLOSE ;

windowClause : WINDOW namedWindow (COMMA namedWindow)* ;

namedWindow : identifier AS window ;

window
  : identifier
  | OPEN name?? ((PARTITION | DISTRIBUTE | CLUSTER) BY expressions)?
    ((ORDER | SORT) BY sortItem (COMMA sortItem)*)?
    ((ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound))? CLOSE
  ;

frameBound : CURRENT ROW | (UNBOUNDED | arithmetic) (PRECEDING | FOLLOWING) ;

// Relations

fromClause : FROM relation (COMMA relation)* ;

relation : LATERAL? relationTerm relationStep* ;

relationStep : join | lateralView | pivot | unpivot ;

join
  : NATURAL? (INNER | CROSS | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI))? JOIN
    LATERAL? relationTerm (ON expression | USING identifierList)?
  ;

lateralView
  : LATERAL VIEW OUTER? generator=identifier call alias=bareAlias?
    (AS (identifierList | columns+=identifier (COMMA columns+=identifier)*)
    | bareColumns+=bareAlias (COMMA bareColumns+=bareAlias)*)?
  ;

pivot
  : PIVOT OPEN aggregates+=selectItem (COMMA aggregates+=selectItem)* FOR columnGroup
    IN OPEN values+=selectItem (COMMA values+=selectItem)* CLOSE CLOSE tableAlias?
  ;

unpivot
  : UNPIVOT ((INCLUDE | EXCLUDE) NULLS)? OPEN columnGroup FOR identifier
    IN OPEN unpivotGroup (COMMA unpivotGroup)* CLOSE CLOSE tableAlias?
  ;

unpivotGroup : columnGroup (AS? (identifier | string))? ;

columnGroup : qualifiedName | OPEN qualifiedName (COMMA qualifiedName)* CLOSE ;

relationTerm
  : (VALUES expressions | OPEN (query | relation) CLOSE | tableName call?) sample? tableAlias?
  ;

sample
  : TABLESAMPLE OPEN (BUCKET NUMBER OUT OF NUMBER | NUMBER PERCENT | arithmetic ROWS) CLOSE
    (REPEATABLE OPEN seed=NUMBER CLOSE)?
  ;

tableAlias : (AS identifier | bareAlias) identifierList? ;

// Expressions

expressions : expression (COMMA expression)* ;

expression : condition (connectives+=(AND | OR) condition)* ;

condition : negations+=(NOT | BANG)* arithmetic predicate? ;

predicate
  : (NOT | BANG)? (
      BETWEEN arithmetic AND arithmetic
    | IN OPEN (query | expressions) CLOSE
    | (LIKE | ILIKE) ((ANY | SOME | ALL) OPEN expressions CLOSE | arithmetic (ESCAPE string)?)
    | (RLIKE | REGEXP) arithmetic)
  | IS NOT? (NULL | TRUE | FALSE | UNKNOWN | DISTINCT FROM arithmetic)
  ;

arithmetic : operand (operator operand)* ;

// A shift is two or three tokens, because the same characters close nested types.
operator
  : PLUS_SIGN | MINUS_SIGN | ASTERISK | DIV | EQUALS | LESS | OPERATOR | GREATER (GREATER GREATER?)?
  ;

operand : signs+=(PLUS_SIGN | MINUS_SIGN | TILDE)* primary suffix* ;

suffix
  : DOT (identifier call? | star)
  | OPEN_BRACKET expression CLOSE_BRACKET
  | DOUBLE_COLON dataType
  ;

primary
  : (NULL | TRUE | FALSE | NUMBER | BYTES)                                      # constant
  | string                                                                      # stringConstant
  | (DATE | TIMESTAMP | TIMESTAMP_LTZ | TIMESTAMP_NTZ) STRING                   # typedConstant
  | INTERVAL (intervalPart+ | (PLUS_SIGN | MINUS_SIGN)? STRING)                 # interval
  | COLON identifier                                                            # parameter
  | star                                                                        # allColumns
  | CASE subject=expression? whenClause+ (ELSE otherwise=expression)? END       # caseExpression
  | (CAST | TRY_CAST) OPEN expression AS dataType CLOSE                         # cast
  | EXISTS OPEN query CLOSE                                                     # exists
  | POSITION OPEN arithmetic IN arithmetic CLOSE                                # positionIn
  | TRIM OPEN (BOTH | LEADING | TRAILING) characters=expression?
    FROM text=expression CLOSE                                                  # trimSide
  | OPEN query CLOSE                                                            # scalarQuery
  | OPEN (argument (COMMA argument)*)? CLOSE                                    # parenthesized
  | name (call callOptions)?                                                    # nameOrCall
  ;

star : ASTERISK (EXCEPT OPEN qualifiedName (COMMA qualifiedName)* CLOSE)? ;

intervalPart : (PLUS_SIGN | MINUS_SIGN)? (NUMBER | STRING) TIME_UNIT (TO TIME_UNIT)? ;

whenClause : WHEN expression THEN expression ;

// PLACING, FROM and FOR separate the arguments of OVERLAY, EXTRACT, SUBSTRING and TRIM.
call
  : OPEN (DISTINCT | ALL)? (argument (separators+=(COMMA | PLACING | FROM | FOR) argument)*)?
    nullTreatment? CLOSE
  ;

argument : expression (ARROW body=expression | AS identifier)? ;

callOptions
  : (WITHIN GROUP OPEN ORDER BY sortItem (COMMA sortItem)* CLOSE)?
    (FILTER OPEN WHERE expression CLOSE)? nullTreatment? (OVER window)?
  ;

nullTreatment : (IGNORE | RESPECT) NULLS ;

string : STRING+ ;

dataType
  : INTERVAL TIME_UNIT (TO TIME_UNIT)?                                          # intervalType
  | (ARRAY | MAP) LESS dataType (COMMA dataType)? GREATER                       # collectionType
  | STRUCT LESS structField (COMMA structField)* GREATER                        # structType
  | (WORD | DATE | TIMESTAMP | TIMESTAMP_LTZ | TIMESTAMP_NTZ | TIME | INTERVAL) PRECISION?
    (OPEN NUMBER (COMMA NUMBER)? CLOSE)?                                        # simpleType
  ;

structField : identifier COLON? dataType (NOT NULL)? comment? ;

// Names

tableName : name (DOT identifier)* ;

qualifiedName : identifier (DOT identifier)* ;

identifierList : OPEN identifier (COMMA identifier)* CLOSE ;

// Any word, where nothing but a name can stand.
identifier
  : ~(STRING | BYTES | NUMBER | OPEN | CLOSE | OPEN_BRACKET | CLOSE_BRACKET | COMMA | DOT | COLON
    | DOUBLE_COLON | ARROW | PLUS_SIGN | MINUS_SIGN | ASTERISK | TILDE | BANG | EQUALS | LESS
    | GREATER | OPERATOR | STRAY)
  ;

// A word that can start an expression or a relation.
name
  : ~(STRING | BYTES | NUMBER | OPEN | CLOSE | OPEN_BRACKET | CLOSE_BRACKET | COMMA | DOT | COLON
    | DOUBLE_COLON | ARROW | PLUS_SIGN | MINUS_SIGN | ASTERISK | TILDE | BANG | EQUALS | LESS
    | GREATER | OPERATOR | STRAY
    | AND | AS | CASE | DISTINCT | ELSE | FALSE | FROM | HAVING | JOIN | NOT | NULL | ON | OR
    | SELECT | THEN | TRUE | UNION | WHEN | WHERE)
  ;

// A word that can be an alias without AS.
bareAlias
  : ~(STRING | BYTES | NUMBER | OPEN | CLOSE | OPEN_BRACKET | CLOSE_BRACKET | COMMA | DOT | COLON
    | DOUBLE_COLON | ARROW | PLUS_SIGN | MINUS_SIGN | ASTERISK | TILDE | BANG | EQUALS | LESS
    | GREATER | OPERATOR | STRAY
    | AND | AS | CASE | DISTINCT | ELSE | FALSE | FROM | HAVING | JOIN | NOT | NULL | ON | OR
    | SELECT | THEN | TRUE | UNION | WHEN | WHERE
    | ANTI | BETWEEN | CROSS | DIV | EXCEPT | FOR | FULL | ILIKE | IN | INNER | INSERT | INTERSECT
    | IS | LATERAL | LEFT | LIKE | MINUS | NATURAL | REGEXP | RIGHT | RLIKE | SEMI | USING)
  ;
