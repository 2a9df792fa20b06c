"""Operations: tickets, dispatch, incidents and stock."""
