"""Operations that only read: queries, and what each pane shows of them."""
