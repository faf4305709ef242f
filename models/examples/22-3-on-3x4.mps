* returned-knight: expected return time 22/3 for the knight on the 3x4 board.
* The start is kept to one square of each symmetry class.
* Rows R and columns C count from 0 at the top left. inside_R_C: the piece reaches the square.
* start_R_C: it is the start. obstacle_R_C: it is an obstacle. degree_D: the start has D moves.
* edge_*: both ends are inside. flow_* and supply_*: the start feeds every inside square.
NAME returned_knight FREE
ROWS
 N obstacles
 L row_0
 L row_1
 L row_2
 L row_3
 L row_4
 L row_5
 L row_6
 L row_7
 L row_8
 L row_9
 L row_10
 L row_11
 L row_12
 L row_13
 L row_14
 L row_15
 L row_16
 L row_17
 L row_18
 L row_19
 L row_20
 L row_21
 L row_22
 L row_23
 L row_24
 L row_25
 L row_26
 L row_27
 L row_28
 L row_29
 L row_30
 L row_31
 L row_32
 L row_33
 L row_34
 L row_35
 L row_36
 L row_37
 L row_38
 L row_39
 L row_40
 L row_41
 L row_42
 L row_43
 L row_44
 L row_45
 L row_46
 L row_47
 L row_48
 L row_49
 L row_50
 L row_51
 L row_52
 L row_53
 L row_54
 L row_55
 L row_56
 L row_57
 L row_58
 L row_59
 L row_60
 L row_61
 L row_62
 L row_63
 L row_64
 L row_65
 L row_66
 L row_67
 L row_68
 L row_69
 L row_70
 L row_71
 L row_72
 L row_73
 L row_74
 L row_75
 L row_76
 L row_77
 L row_78
 L row_79
 L row_80
 L row_81
 L row_82
 L row_83
 L row_84
 L row_85
 L row_86
 L row_87
 L row_88
 L row_89
 L row_90
 L row_91
 L row_92
 L row_93
 E row_94
 E row_95
 E row_96
 L row_97
 L row_98
 L row_99
 L row_100
 L row_101
 L row_102
 L row_103
 L row_104
 L row_105
 L row_106
 L row_107
 L row_108
 L row_109
 L row_110
 L row_111
 L row_112
 L row_113
 L row_114
 E row_115
 E row_116
 E row_117
 E row_118
 E row_119
 E row_120
 E row_121
 E row_122
 E row_123
 E row_124
 E row_125
 E row_126
COLUMNS
 MARKER 'MARKER' 'INTORG'
 inside_0_0 row_0 1
 inside_0_0 row_24 1
 inside_0_0 row_25 -1
 inside_0_0 row_26 1
 inside_0_0 row_29 1
 inside_0_0 row_30 -1
 inside_0_0 row_31 1
 inside_0_0 row_97 1
 inside_0_0 row_115 -1
 inside_0_1 row_2 1
 inside_0_1 row_3 -1
 inside_0_1 row_34 1
 inside_0_1 row_35 -1
 inside_0_1 row_36 1
 inside_0_1 row_39 1
 inside_0_1 row_40 -1
 inside_0_1 row_41 1
 inside_0_1 row_44 1
 inside_0_1 row_45 -1
 inside_0_1 row_46 1
 inside_0_1 row_97 1
 inside_0_1 row_116 -1
 inside_0_2 row_4 1
 inside_0_2 row_49 1
 inside_0_2 row_50 -1
 inside_0_2 row_51 1
 inside_0_2 row_54 1
 inside_0_2 row_55 -1
 inside_0_2 row_56 1
 inside_0_2 row_59 1
 inside_0_2 row_60 -1
 inside_0_2 row_61 1
 inside_0_2 row_97 1
 inside_0_2 row_117 -1
 inside_0_3 row_6 1
 inside_0_3 row_64 1
 inside_0_3 row_65 -1
 inside_0_3 row_66 1
 inside_0_3 row_69 1
 inside_0_3 row_70 -1
 inside_0_3 row_71 1
 inside_0_3 row_97 1
 inside_0_3 row_118 -1
 inside_1_0 row_8 1
 inside_1_0 row_59 1
 inside_1_0 row_62 -1
 inside_1_0 row_63 1
 inside_1_0 row_74 1
 inside_1_0 row_75 -1
 inside_1_0 row_76 1
 inside_1_0 row_97 1
 inside_1_0 row_119 -1
 inside_1_1 row_10 1
 inside_1_1 row_69 1
 inside_1_1 row_72 -1
 inside_1_1 row_73 1
 inside_1_1 row_79 1
 inside_1_1 row_80 -1
 inside_1_1 row_81 1
 inside_1_1 row_97 1
 inside_1_1 row_120 -1
 inside_1_2 row_12 1
 inside_1_2 row_29 1
 inside_1_2 row_32 -1
 inside_1_2 row_33 1
 inside_1_2 row_84 1
 inside_1_2 row_85 -1
 inside_1_2 row_86 1
 inside_1_2 row_97 1
 inside_1_2 row_121 -1
 inside_1_3 row_14 1
 inside_1_3 row_44 1
 inside_1_3 row_47 -1
 inside_1_3 row_48 1
 inside_1_3 row_89 1
 inside_1_3 row_90 -1
 inside_1_3 row_91 1
 inside_1_3 row_97 1
 inside_1_3 row_98 1
 inside_1_3 row_99 -1
 inside_1_3 row_122 -1
 inside_2_0 row_16 1
 inside_2_0 row_39 1
 inside_2_0 row_42 -1
 inside_2_0 row_43 1
 inside_2_0 row_84 1
 inside_2_0 row_87 -1
 inside_2_0 row_88 1
 inside_2_0 row_97 1
 inside_2_0 row_98 1
 inside_2_0 row_99 -1
 inside_2_0 row_123 -1
 inside_2_1 row_18 1
 inside_2_1 row_24 1
 inside_2_1 row_27 -1
 inside_2_1 row_28 1
 inside_2_1 row_54 1
 inside_2_1 row_57 -1
 inside_2_1 row_58 1
 inside_2_1 row_89 1
 inside_2_1 row_92 -1
 inside_2_1 row_93 1
 inside_2_1 row_97 1
 inside_2_1 row_124 -1
 inside_2_2 row_20 1
 inside_2_2 row_34 1
 inside_2_2 row_37 -1
 inside_2_2 row_38 1
 inside_2_2 row_64 1
 inside_2_2 row_67 -1
 inside_2_2 row_68 1
 inside_2_2 row_74 1
 inside_2_2 row_77 -1
 inside_2_2 row_78 1
 inside_2_2 row_97 1
 inside_2_2 row_98 1
 inside_2_2 row_99 -1
 inside_2_2 row_125 -1
 inside_2_3 row_22 1
 inside_2_3 row_49 1
 inside_2_3 row_52 -1
 inside_2_3 row_53 1
 inside_2_3 row_79 1
 inside_2_3 row_82 -1
 inside_2_3 row_83 1
 inside_2_3 row_97 1
 inside_2_3 row_126 -1
 start_0_0 row_1 1
 start_0_0 row_95 1
 start_0_1 row_3 1
 start_0_1 row_95 1
 start_0_1 row_98 0
 start_0_1 row_99 3
 start_0_1 row_114 -12
 start_0_2 row_5 1
 start_0_2 row_95 1
 start_0_3 row_7 1
 start_0_3 row_95 1
 start_1_0 row_9 1
 start_1_0 row_95 1
 start_1_1 row_11 1
 start_1_1 row_95 1
 start_1_2 row_13 1
 start_1_2 row_95 1
 start_1_3 row_15 1
 start_1_3 row_95 1
 start_2_0 row_17 1
 start_2_0 row_95 1
 start_2_1 row_19 1
 start_2_1 row_95 1
 start_2_2 row_21 1
 start_2_2 row_95 1
 start_2_3 row_23 1
 start_2_3 row_95 1
 obstacle_0_0 obstacles 1
 obstacle_0_0 row_0 1
 obstacle_0_0 row_28 -1
 obstacle_0_0 row_33 -1
 obstacle_0_1 obstacles 1
 obstacle_0_1 row_2 1
 obstacle_0_1 row_38 -1
 obstacle_0_1 row_43 -1
 obstacle_0_1 row_48 -1
 obstacle_0_2 obstacles 1
 obstacle_0_2 row_4 1
 obstacle_0_2 row_53 -1
 obstacle_0_2 row_58 -1
 obstacle_0_2 row_63 -1
 obstacle_0_3 obstacles 1
 obstacle_0_3 row_6 1
 obstacle_0_3 row_68 -1
 obstacle_0_3 row_73 -1
 obstacle_1_0 obstacles 1
 obstacle_1_0 row_8 1
 obstacle_1_0 row_61 -1
 obstacle_1_0 row_78 -1
 obstacle_1_1 obstacles 1
 obstacle_1_1 row_10 1
 obstacle_1_1 row_71 -1
 obstacle_1_1 row_83 -1
 obstacle_1_2 obstacles 1
 obstacle_1_2 row_12 1
 obstacle_1_2 row_31 -1
 obstacle_1_2 row_88 -1
 obstacle_1_3 obstacles 1
 obstacle_1_3 row_14 1
 obstacle_1_3 row_46 -1
 obstacle_1_3 row_93 -1
 obstacle_2_0 obstacles 1
 obstacle_2_0 row_16 1
 obstacle_2_0 row_41 -1
 obstacle_2_0 row_86 -1
 obstacle_2_1 obstacles 1
 obstacle_2_1 row_18 1
 obstacle_2_1 row_26 -1
 obstacle_2_1 row_56 -1
 obstacle_2_1 row_91 -1
 obstacle_2_2 obstacles 1
 obstacle_2_2 row_20 1
 obstacle_2_2 row_36 -1
 obstacle_2_2 row_66 -1
 obstacle_2_2 row_76 -1
 obstacle_2_3 obstacles 1
 obstacle_2_3 row_22 1
 obstacle_2_3 row_51 -1
 obstacle_2_3 row_81 -1
 degree_3 row_94 1
 degree_3 row_96 -11
 degree_3 row_97 -11
 degree_3 row_98 -3
 degree_3 row_99 3
 MARKER 'MARKER' 'INTEND'
 edge_0_0_2_1 row_24 -1
 edge_0_0_2_1 row_25 1
 edge_0_0_2_1 row_26 -1
 edge_0_0_2_1 row_27 1
 edge_0_0_2_1 row_28 -1
 edge_0_0_2_1 row_96 1
 edge_0_0_2_1 row_100 -12
 edge_0_0_1_2 row_29 -1
 edge_0_0_1_2 row_30 1
 edge_0_0_1_2 row_31 -1
 edge_0_0_1_2 row_32 1
 edge_0_0_1_2 row_33 -1
 edge_0_0_1_2 row_96 1
 edge_0_0_1_2 row_101 -12
 edge_0_1_2_2 row_34 -1
 edge_0_1_2_2 row_35 1
 edge_0_1_2_2 row_36 -1
 edge_0_1_2_2 row_37 1
 edge_0_1_2_2 row_38 -1
 edge_0_1_2_2 row_96 1
 edge_0_1_2_2 row_102 -12
 edge_0_1_2_0 row_39 -1
 edge_0_1_2_0 row_40 1
 edge_0_1_2_0 row_41 -1
 edge_0_1_2_0 row_42 1
 edge_0_1_2_0 row_43 -1
 edge_0_1_2_0 row_96 1
 edge_0_1_2_0 row_103 -12
 edge_0_1_1_3 row_44 -1
 edge_0_1_1_3 row_45 1
 edge_0_1_1_3 row_46 -1
 edge_0_1_1_3 row_47 1
 edge_0_1_1_3 row_48 -1
 edge_0_1_1_3 row_96 1
 edge_0_1_1_3 row_104 -12
 edge_0_2_2_3 row_49 -1
 edge_0_2_2_3 row_50 1
 edge_0_2_2_3 row_51 -1
 edge_0_2_2_3 row_52 1
 edge_0_2_2_3 row_53 -1
 edge_0_2_2_3 row_96 1
 edge_0_2_2_3 row_105 -12
 edge_0_2_2_1 row_54 -1
 edge_0_2_2_1 row_55 1
 edge_0_2_2_1 row_56 -1
 edge_0_2_2_1 row_57 1
 edge_0_2_2_1 row_58 -1
 edge_0_2_2_1 row_96 1
 edge_0_2_2_1 row_106 -12
 edge_0_2_1_0 row_59 -1
 edge_0_2_1_0 row_60 1
 edge_0_2_1_0 row_61 -1
 edge_0_2_1_0 row_62 1
 edge_0_2_1_0 row_63 -1
 edge_0_2_1_0 row_96 1
 edge_0_2_1_0 row_107 -12
 edge_0_3_2_2 row_64 -1
 edge_0_3_2_2 row_65 1
 edge_0_3_2_2 row_66 -1
 edge_0_3_2_2 row_67 1
 edge_0_3_2_2 row_68 -1
 edge_0_3_2_2 row_96 1
 edge_0_3_2_2 row_108 -12
 edge_0_3_1_1 row_69 -1
 edge_0_3_1_1 row_70 1
 edge_0_3_1_1 row_71 -1
 edge_0_3_1_1 row_72 1
 edge_0_3_1_1 row_73 -1
 edge_0_3_1_1 row_96 1
 edge_0_3_1_1 row_109 -12
 edge_1_0_2_2 row_74 -1
 edge_1_0_2_2 row_75 1
 edge_1_0_2_2 row_76 -1
 edge_1_0_2_2 row_77 1
 edge_1_0_2_2 row_78 -1
 edge_1_0_2_2 row_96 1
 edge_1_0_2_2 row_110 -12
 edge_1_1_2_3 row_79 -1
 edge_1_1_2_3 row_80 1
 edge_1_1_2_3 row_81 -1
 edge_1_1_2_3 row_82 1
 edge_1_1_2_3 row_83 -1
 edge_1_1_2_3 row_96 1
 edge_1_1_2_3 row_111 -12
 edge_1_2_2_0 row_84 -1
 edge_1_2_2_0 row_85 1
 edge_1_2_2_0 row_86 -1
 edge_1_2_2_0 row_87 1
 edge_1_2_2_0 row_88 -1
 edge_1_2_2_0 row_96 1
 edge_1_2_2_0 row_112 -12
 edge_1_3_2_1 row_89 -1
 edge_1_3_2_1 row_90 1
 edge_1_3_2_1 row_91 -1
 edge_1_3_2_1 row_92 1
 edge_1_3_2_1 row_93 -1
 edge_1_3_2_1 row_96 1
 edge_1_3_2_1 row_113 -12
 flow_0_0_2_1 row_100 1
 flow_0_0_2_1 row_115 -1
 flow_0_0_2_1 row_124 1
 flow_2_1_0_0 row_100 1
 flow_2_1_0_0 row_115 1
 flow_2_1_0_0 row_124 -1
 flow_0_0_1_2 row_101 1
 flow_0_0_1_2 row_115 -1
 flow_0_0_1_2 row_121 1
 flow_1_2_0_0 row_101 1
 flow_1_2_0_0 row_115 1
 flow_1_2_0_0 row_121 -1
 flow_0_1_2_2 row_102 1
 flow_0_1_2_2 row_116 -1
 flow_0_1_2_2 row_125 1
 flow_2_2_0_1 row_102 1
 flow_2_2_0_1 row_116 1
 flow_2_2_0_1 row_125 -1
 flow_0_1_2_0 row_103 1
 flow_0_1_2_0 row_116 -1
 flow_0_1_2_0 row_123 1
 flow_2_0_0_1 row_103 1
 flow_2_0_0_1 row_116 1
 flow_2_0_0_1 row_123 -1
 flow_0_1_1_3 row_104 1
 flow_0_1_1_3 row_116 -1
 flow_0_1_1_3 row_122 1
 flow_1_3_0_1 row_104 1
 flow_1_3_0_1 row_116 1
 flow_1_3_0_1 row_122 -1
 flow_0_2_2_3 row_105 1
 flow_0_2_2_3 row_117 -1
 flow_0_2_2_3 row_126 1
 flow_2_3_0_2 row_105 1
 flow_2_3_0_2 row_117 1
 flow_2_3_0_2 row_126 -1
 flow_0_2_2_1 row_106 1
 flow_0_2_2_1 row_117 -1
 flow_0_2_2_1 row_124 1
 flow_2_1_0_2 row_106 1
 flow_2_1_0_2 row_117 1
 flow_2_1_0_2 row_124 -1
 flow_0_2_1_0 row_107 1
 flow_0_2_1_0 row_117 -1
 flow_0_2_1_0 row_119 1
 flow_1_0_0_2 row_107 1
 flow_1_0_0_2 row_117 1
 flow_1_0_0_2 row_119 -1
 flow_0_3_2_2 row_108 1
 flow_0_3_2_2 row_118 -1
 flow_0_3_2_2 row_125 1
 flow_2_2_0_3 row_108 1
 flow_2_2_0_3 row_118 1
 flow_2_2_0_3 row_125 -1
 flow_0_3_1_1 row_109 1
 flow_0_3_1_1 row_118 -1
 flow_0_3_1_1 row_120 1
 flow_1_1_0_3 row_109 1
 flow_1_1_0_3 row_118 1
 flow_1_1_0_3 row_120 -1
 flow_1_0_2_2 row_110 1
 flow_1_0_2_2 row_119 -1
 flow_1_0_2_2 row_125 1
 flow_2_2_1_0 row_110 1
 flow_2_2_1_0 row_119 1
 flow_2_2_1_0 row_125 -1
 flow_1_1_2_3 row_111 1
 flow_1_1_2_3 row_120 -1
 flow_1_1_2_3 row_126 1
 flow_2_3_1_1 row_111 1
 flow_2_3_1_1 row_120 1
 flow_2_3_1_1 row_126 -1
 flow_1_2_2_0 row_112 1
 flow_1_2_2_0 row_121 -1
 flow_1_2_2_0 row_123 1
 flow_2_0_1_2 row_112 1
 flow_2_0_1_2 row_121 1
 flow_2_0_1_2 row_123 -1
 flow_1_3_2_1 row_113 1
 flow_1_3_2_1 row_122 -1
 flow_1_3_2_1 row_124 1
 flow_2_1_1_3 row_113 1
 flow_2_1_1_3 row_122 1
 flow_2_1_1_3 row_124 -1
 supply_0_1 row_114 1
 supply_0_1 row_116 1
RHS
 RHS row_0 1
 RHS row_2 1
 RHS row_4 1
 RHS row_6 1
 RHS row_8 1
 RHS row_10 1
 RHS row_12 1
 RHS row_14 1
 RHS row_16 1
 RHS row_18 1
 RHS row_20 1
 RHS row_22 1
 RHS row_24 1
 RHS row_29 1
 RHS row_34 1
 RHS row_39 1
 RHS row_44 1
 RHS row_49 1
 RHS row_54 1
 RHS row_59 1
 RHS row_64 1
 RHS row_69 1
 RHS row_74 1
 RHS row_79 1
 RHS row_84 1
 RHS row_89 1
 RHS row_94 1
 RHS row_95 1
 RHS row_97 1
 RHS row_99 3
BOUNDS
 UP BOUND inside_0_0 1
 UP BOUND inside_0_1 1
 UP BOUND inside_0_2 1
 UP BOUND inside_0_3 1
 UP BOUND inside_1_0 1
 UP BOUND inside_1_1 1
 UP BOUND inside_1_2 1
 UP BOUND inside_1_3 1
 UP BOUND inside_2_0 1
 UP BOUND inside_2_1 1
 UP BOUND inside_2_2 1
 UP BOUND inside_2_3 1
 UP BOUND start_0_0 1
 UP BOUND start_0_1 1
 UP BOUND start_0_2 1
 UP BOUND start_0_3 1
 UP BOUND start_1_0 1
 UP BOUND start_1_1 1
 UP BOUND start_1_2 1
 UP BOUND start_1_3 1
 UP BOUND start_2_0 1
 UP BOUND start_2_1 1
 UP BOUND start_2_2 1
 UP BOUND start_2_3 1
 UP BOUND obstacle_0_0 1
 UP BOUND obstacle_0_1 1
 UP BOUND obstacle_0_2 1
 UP BOUND obstacle_0_3 1
 UP BOUND obstacle_1_0 1
 UP BOUND obstacle_1_1 1
 UP BOUND obstacle_1_2 1
 UP BOUND obstacle_1_3 1
 UP BOUND obstacle_2_0 1
 UP BOUND obstacle_2_1 1
 UP BOUND obstacle_2_2 1
 UP BOUND obstacle_2_3 1
 UP BOUND edge_0_0_2_1 1
 UP BOUND edge_0_0_1_2 1
 UP BOUND edge_0_1_2_2 1
 UP BOUND edge_0_1_2_0 1
 UP BOUND edge_0_1_1_3 1
 UP BOUND edge_0_2_2_3 1
 UP BOUND edge_0_2_2_1 1
 UP BOUND edge_0_2_1_0 1
 UP BOUND edge_0_3_2_2 1
 UP BOUND edge_0_3_1_1 1
 UP BOUND edge_1_0_2_2 1
 UP BOUND edge_1_1_2_3 1
 UP BOUND edge_1_2_2_0 1
 UP BOUND edge_1_3_2_1 1
 UP BOUND degree_3 1
 UP BOUND flow_0_0_2_1 12
 UP BOUND flow_2_1_0_0 12
 UP BOUND flow_0_0_1_2 12
 UP BOUND flow_1_2_0_0 12
 UP BOUND flow_0_1_2_2 12
 UP BOUND flow_2_2_0_1 12
 UP BOUND flow_0_1_2_0 12
 UP BOUND flow_2_0_0_1 12
 UP BOUND flow_0_1_1_3 12
 UP BOUND flow_1_3_0_1 12
 UP BOUND flow_0_2_2_3 12
 UP BOUND flow_2_3_0_2 12
 UP BOUND flow_0_2_2_1 12
 UP BOUND flow_2_1_0_2 12
 UP BOUND flow_0_2_1_0 12
 UP BOUND flow_1_0_0_2 12
 UP BOUND flow_0_3_2_2 12
 UP BOUND flow_2_2_0_3 12
 UP BOUND flow_0_3_1_1 12
 UP BOUND flow_1_1_0_3 12
 UP BOUND flow_1_0_2_2 12
 UP BOUND flow_2_2_1_0 12
 UP BOUND flow_1_1_2_3 12
 UP BOUND flow_2_3_1_1 12
 UP BOUND flow_1_2_2_0 12
 UP BOUND flow_2_0_1_2 12
 UP BOUND flow_1_3_2_1 12
 UP BOUND flow_2_1_1_3 12
 UP BOUND supply_0_1 12
ENDATA
