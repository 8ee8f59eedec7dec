<worksheet><sheetData>
<row r="1"><c r="A1" t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="inlineStr"><is><t>When</t></is></c></row>
<row r="3"><c r="A3" t="s"><v>2</v></c><c r="B3" t="str"><f>A3</f><v>b</v></c><c s="0"><v>0.30000000000000004</v></c><c s="1"><v>45322</v></c><c s="2"><v>1200.5</v></c><c s="3"><v>43983</v></c><c s="4"><v>42</v></c><c s="5"><v>1.25</v></c><c s="6"><v>45322.39583</v></c><c s="7"><v>0.125</v></c></row>
<row><c><v>7</v></c><c t="b"><v>1</v></c><c t="d"><v>2024-01-31T00:00:00</v></c><c t="e"><v>#N/A</v></c><c><f>1+1</f></c></row>
</sheetData><mergeCells><mergeCell ref="A3:A4"/></mergeCells></worksheet>
