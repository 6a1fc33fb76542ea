; Implicit calls. A number has no operator of the project's, whatever stands to its right.

(binary_expression left: (number_literal)) @expr.unknown
(binary_expression left: (_) @value operator: _ @name right: (_) @item) @expr.implicit
(assignment_expression left: (_) @value operator: _ @name right: (_) @item) @implicit
(update_expression operator: _ @name . argument: (_) @value) @implicit
(update_expression argument: (_) @value . operator: _ @name @item) @implicit
(unary_expression operator: ["!" "-" "~"] @name argument: [(identifier) (field_expression) (call_expression)] @value) @implicit
(subscript_expression argument: (_) @value indices: (_) @items (#set! calls "operator[]")) @implicit
(pointer_expression "*" argument: (identifier) @value (#set! calls "operator*")) @implicit
(for_range_loop right: (_) @value @implicit (#set! calls "begin, end"))
