<sst><si><t>Source</t></si><si><r><t>Tar</t></r><r><t>get</t></r><rPh><t>x</t></rPh></si><si><t>a_x000D_b</t></si></sst>
