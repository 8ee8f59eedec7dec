<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><workbookPr date1904="0"/><sheets><sheet name="Links" sheetId="1" r:id="r1"/></sheets></workbook>
