"""From the syntax tree to the typed IR: names, templates, overloads, constants, conversions and lifetimes.

Work is done on demand. A template is its syntax tree, analysed afresh with its parameters bound, so no type is ever
dependent. `entities.py` and `scopes.py` hold the data that all the rest share, and call none of it.

The rest call one another in a circle, as the language does, and so import one another as modules. They form these
parts. Files of one part may use each other freely. Another part may ask only for what stands after a file's name here,
and `tests/compiler/test_seam.py` holds the code to that.

Names: what a name stands for, and what declares it.
  lookup           applied by_argument find forced member Oracle qualifier resolve table unqualified
  declarations     declare declare_namespace_members declare_one declare_specified_type enter enter_tag spelt_out
                   with_defaults
  access           check note
  unknown_names    error UnknownName
  builtins         DISPATCH

Types: written types, classes and their members.
  type_ids         adjusted alias_alignment AUTO declared_type DECLTYPE_AUTO leaf parameter_types
                   placeholder qualifier_bits resolve with_leaf
  classes          complete data_members declare_name declare_unparsed is_aggregate key_in member_functions
                   mentions_device new_class require_complete try_complete
  enumerations
  bases            converted_pointer holder is_public virtual_parts
  special_members  as_base ASSIGNMENT assignments constructors COPYING destructor epilogue explicit_destructor_call
                   is_trivial is_trivially_copyable kind_of parts prologue specials undone_by_exceptions
  virtuals         pure

Templates: arguments, deduction and instances.
  templates        bind by_name choose_definition convert_argument evaluate_arguments flat instantiate instantiate_class
                   name_of own_arguments scope_with
  deduction        deduce_call deduce_placeholder Deduction match_specialization
  metafunctions    member note
  forms
  ordering         function_covers stand_ins
  packs            expand flatten mentioned packs_in plain_name whole

Expressions: operators, calls, conversions and constants.
  expressions      analyse analyse_all discarded field_of named unevaluated unevaluated_scope
  operators        assign binary elements operand unary
  calls            call_function call_member finish result_of
  overloads        best_viable resolve
  function_values  examples required
  member_pointers  function_of type_of
  conversions      base_distance cast_scalar convert describe materialize promoted retype to_bool unless_null value_of
  casts            offset_from_null
  allocation
  initialization   by_default default default_member direct elements from_values initializer_list_type takes_list
                   written
  lambdas
  queries          is_noexcept may_throw type_function TYPE_SLOT
  constants        as_expression evaluate fold integer is_constant is_pure number settle string template_value truth
  unread           replaced

Bodies: functions, their statements and variables.
  functions        definition out_of_line parameter_scope redeclares_library result_type signature specialization
                   specialized synthesized take_later_defaults use
  statements
  jumps
  variables        declare_static declared_type deduced_class define_static require_concrete
  bindings         declare_static declare_static_union
  placed           in_global_memory of_thread

Rules: what the vendor's compiler and the device add to C++.
  device_rules     check check_braces check_cast check_stack
  constraints      check check_class
  narrowing        arguments field
  dropped_work     mark

Units: the way in for `compiler/`. No other part calls it.
  unit
  translation
  revision
"""
