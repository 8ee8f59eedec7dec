# The files that Skein offers to open. Each desktop's associations are written from this one list.

# With OWN, Skein defines the type and may become its default program. Other types are known already, and keep theirs.
function(skein_file_type name)
    cmake_parse_arguments(PARSE_ARGV 1 type OWN "MIME;TITLE;KIND_OF" EXTENSIONS)
    foreach(field OWN MIME TITLE KIND_OF EXTENSIONS)
        set(${name}_${field} ${type_${field}} PARENT_SCOPE)
    endforeach()
    set(SKEIN_FILE_TYPES ${SKEIN_FILE_TYPES} ${name} PARENT_SCOPE)
endfunction()

skein_file_type(fgraph OWN TITLE "fgraph store" EXTENSIONS fgraph
                MIME application/x-fgraph KIND_OF application/vnd.sqlite3)
skein_file_type(twee OWN TITLE "Twee story" EXTENSIONS twee tw MIME text/x-twee KIND_OF text/plain)
skein_file_type(yarn OWN TITLE "Yarn script" EXTENSIONS yarn MIME text/x-yarn-spinner KIND_OF text/plain)
skein_file_type(yarnproject OWN TITLE "Yarn Spinner project" EXTENSIONS yarnproject
                MIME application/x-yarn-spinner-project+json KIND_OF application/json)
skein_file_type(graphml OWN TITLE "GraphML graph" EXTENSIONS graphml
                MIME application/graphml+xml KIND_OF application/xml)
skein_file_type(gexf OWN TITLE "GEXF graph" EXTENSIONS gexf MIME application/gexf+xml KIND_OF application/xml)
skein_file_type(canvas OWN TITLE "JSON Canvas" EXTENSIONS canvas
                MIME application/x-canvas+json KIND_OF application/json)
skein_file_type(ftm OWN TITLE "FollowTheMoney entities" EXTENSIONS ftm ijson
                MIME application/x-followthemoney KIND_OF text/plain)
# Twine's stories are web pages, which a double click should go on playing in the browser.
skein_file_type(twine TITLE "Twine story" EXTENSIONS html htm MIME text/html)
skein_file_type(csv TITLE "CSV table" EXTENSIONS csv MIME text/csv)
skein_file_type(tsv TITLE "TSV table" EXTENSIONS tsv MIME text/tab-separated-values)
skein_file_type(xlsx TITLE "Excel workbook" EXTENSIONS xlsx
                MIME application/vnd.openxmlformats-officedocument.spreadsheetml.sheet)
